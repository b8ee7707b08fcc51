import { useEffect, useMemo, useState } from "preact/hooks";
import type { PlacementDetail, PlacementRow } from "../../protocol.ts";
import { FeedProblems } from "../feeds.tsx";
import { ClusterMap, MIN_MAP_SIZE } from "../fleet/cluster-map.tsx";
import type { Tables } from "../live.ts";
import { Empty } from "../parts.tsx";
import { linkTo } from "../route.ts";
import { Badge } from "../status.tsx";
import { byName, matches, sentence } from "../text.ts";
import { Clusters } from "./clusters.tsx";
import { Drifts } from "./drifts.tsx";
import { History } from "./history.tsx";
import { Stages } from "./stages.tsx";

/** Fetches a placement's detail for each new row. The last one stays until the next has come. */
function useDetail(row: PlacementRow | undefined): PlacementDetail | undefined {
  const [detail, setDetail] = useState<PlacementDetail>();
  useEffect(() => {
    if (!row) return undefined;
    const superseded = new AbortController();
    fetch(`api/placement?${new URLSearchParams({ key: row.key })}`, { signal: superseded.signal })
      .then(async (response) => setDetail((await response.json()) as PlacementDetail))
      // The event stream reports a lost server, and brings a new row when it is back.
      .catch(() => undefined);
    return () => superseded.abort();
  }, [row]);
  return row && detail;
}

function Detail({
  report,
  drifts,
  row,
  cluster,
}: PlacementDetail & { row: PlacementRow; cluster: string }) {
  const [search, setSearch] = useState(cluster);
  const { strategy, target, budget, run, history } = report;
  const clusters = report.clusters.filter(({ name, phase, stage, message }) =>
    // A link names one cluster, not all whose names hold its name.
    cluster && search === cluster ? name === cluster : matches(search, name, phase, stage, message),
  );
  const names = useMemo(
    () => [...new Set(report.clusters.map(({ name }) => name))].sort(byName),
    [report],
  );
  const shown = new Set(clusters.map(({ name }) => name));
  const facts = [
    strategy === "External" ? "Staged runs" : "Rolling update",
    target && `target revision ${target}`,
    budget && `maxUnavailable ${budget.maxUnavailable} · maxSurge ${budget.maxSurge}`,
  ];
  return (
    <>
      <p class="lead">
        {sentence(report.message)}
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </p>
      {names.length >= MIN_MAP_SIZE && (
        <div class="card overview">
          <ClusterMap row={row} columns={names} />
        </div>
      )}
      {run && <Stages run={run} placement={report.placement} />}
      <Clusters
        clusters={clusters}
        total={report.clusters.length}
        search={search}
        onSearch={setSearch}
      />
      <Drifts
        drifts={drifts.filter((drift) => drift.clusters.some((name) => shown.has(name)))}
        isFiltered={search !== ""}
      />
      <History entries={history} />
    </>
  );
}

export function PlacementView(props: {
  tables: Tables;
  name: string;
  cluster: string | undefined;
}) {
  const { tables, name, cluster = "" } = props;
  const row = tables.placements.get(name);
  const detail = useDetail(row);
  const isLoading =
    row ||
    tables.feeds.size === 0 ||
    tables.feeds.values().some(({ table, state }) => table === "placements" && state === "loading");
  return (
    <>
      <h1>
        <a href={linkTo({})}>Fleet</a> <span class="quiet">/</span> {name}{" "}
        {detail && <Badge state={detail.report.phase} />}
      </h1>
      <FeedProblems tables={tables} table="placements" />
      {row && detail ? (
        <Detail {...detail} row={row} cluster={cluster} />
      ) : (
        <Empty title={isLoading ? "Loading…" : "No such placement was found"} />
      )}
    </>
  );
}
