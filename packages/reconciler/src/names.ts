import { isLabelValue } from "@keelson/types";
import { hash } from "node:crypto";

function shortened(original: string, lead = ""): string {
  const stem = (lead + original).replaceAll(".", "-").slice(0, 54).replace(/-+$/, "");
  return `${stem}-${hash("sha256", original).slice(0, 8)}`;
}

/** The text itself if a label can hold it, or else a shorter one that is as distinct. */
export const asLabelValue = (text: string): string => (isLabelValue(text) ? text : shortened(text));

/** The name itself if a Deployment can have it, or else a shorter one that is as distinct. */
export const asObjectName = (name: string): string => (name.length <= 253 ? name : shortened(name));

/** The name itself if a Service can have it, or else one that it can and that is as distinct. */
export function asServiceName(name: string): string {
  if (/^[a-z][-a-z0-9]{0,62}$/.test(name)) return name;
  return shortened(name, /^\d/.test(name) ? "svc-" : "");
}
