import { useEffect, useState } from "preact/hooks";

/** Where the reader is. It lives in the address's fragment, so every view can be linked to. */
export interface Route {
  readonly view?: string;
  readonly placement?: string;
  readonly cluster?: string;
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams({ ...route })}`;
}

export function useRoute(): Route {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setFragment(location.hash)), []);
  return Object.fromEntries(new URLSearchParams(fragment.slice(1)));
}
