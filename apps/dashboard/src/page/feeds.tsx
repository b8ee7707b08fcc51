import type { ComponentChildren } from "preact";
import type { Feed } from "../protocol.ts";
import type { Tables } from "./live.ts";
import { Empty } from "./parts.tsx";

const feedsOf = (tables: Tables, table: Feed["table"]) =>
  [...tables.feeds.values()].filter((feed) => feed.table === table);

/** Says which part of a table is missing or no longer followed, and why. */
export function FeedProblems({ tables, table }: { tables: Tables; table: Feed["table"] }) {
  if (tables.hub.get("")?.problem) return null; // the banner has said it
  const feeds = feedsOf(tables, table);
  // `Absent` explains a hub that has none of the kinds.
  if (tables[table].size === 0 && feeds.every(({ state }) => state === "not-installed"))
    return null;
  return feeds
    .filter(({ problem }) => problem)
    .map(({ subject, problem }) => (
      <p class="notice warn" role="status">
        <strong>Cannot follow {subject}:</strong> {problem}.
      </p>
    ));
}

/** Explains an empty table. It claims that there is nothing only once the hub has said so. */
export function Absent(props: {
  tables: Tables;
  table: Feed["table"];
  children: ComponentChildren;
}) {
  const { tables, table, children } = props;
  const feeds = feedsOf(tables, table);
  const states = new Set(feeds.map(({ state }) => state));
  if (states.size === 0 || states.has("loading")) return <Empty title={`Loading ${table}…`} />;
  if (states.size === 1 && states.has("not-installed")) {
    return (
      <Empty title={`This cluster is not set up for ${table}`}>
        Check the kubeconfig's context, or run <code>keelson install</code>: {feeds[0]?.problem}.
      </Empty>
    );
  }
  if (states.size > 1 || states.has("failed")) return <Empty title={`No ${table} could be read`} />;
  return <Empty title={`No ${table} yet`}>{children}</Empty>;
}
