import { useLayoutEffect, useRef } from "preact/hooks";
import { FleetView } from "./fleet/view.tsx";
import { InstancesView } from "./instances.tsx";
import { useLiveTables, type Tables } from "./live.ts";
import { MembersView } from "./members.tsx";
import { PlacementView } from "./placement/view.tsx";
import { linkTo, useRoute, type Route } from "./route.ts";
import { Badge } from "./status.tsx";

const VIEWS = [
  { name: "fleet", title: "Fleet", View: FleetView },
  { name: "members", title: "Members", View: MembersView },
  { name: "instances", title: "Instances", View: InstancesView },
] as const;

function outageOf(tables: Tables, isCutOff: boolean) {
  if (isCutOff)
    return {
      title: "The dashboard's server does not answer.",
      cause: "Is keelson dashboard still running?",
    };
  const cause = tables.hub.get("")?.problem;
  return cause ? { title: "The hub does not answer.", cause } : undefined;
}

/** Names the tab, and after a move puts the keyboard at the start of the new view. */
function useArrival(title: string, route: Route) {
  const main = useRef<HTMLElement>(null);
  const hasMoved = useRef(false);
  useLayoutEffect(() => {
    document.title = `${title} · Keelson`;
    if (hasMoved.current) {
      main.current?.focus();
      scrollTo(0, 0);
    }
    hasMoved.current = true;
  }, [linkTo(route)]);
  return main;
}

export function App() {
  const { tables, isCutOff } = useLiveTables();
  const route = useRoute();
  const current = VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0];
  const main = useArrival(route.placement ?? current.title, route);
  const hub = tables.hub.get("");
  const outage = outageOf(tables, isCutOff);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" width="26" height="26" /> Keelson
        </span>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }) => (
            <a href={linkTo({ view: name })} aria-current={name === current.name && "page"}>
              {title}
            </a>
          ))}
        </nav>
        <span class="quiet">
          {hub?.server}
          {hub?.namespace && ` · namespace ${hub.namespace}`}
        </span>
        <span role="status">
          <Badge state={outage ? "Disconnected" : hub ? "Live" : "Connecting"} />
        </span>
      </header>
      {outage && (
        <p class="notice bad outage" role="alert">
          <strong>{outage.title}</strong> What you see may be out of date. Trying again.
          <small>{outage.cause}</small>
        </p>
      )}
      <main ref={main} tabIndex={-1} class={outage && "stale"} key={linkTo(route)}>
        {route.placement ? (
          <PlacementView tables={tables} name={route.placement} cluster={route.cluster} />
        ) : (
          <current.View tables={tables} cluster={route.cluster} />
        )}
      </main>
    </>
  );
}
