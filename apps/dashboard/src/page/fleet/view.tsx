import { useMemo, useState } from "preact/hooks";
import type { PlacementRow } from "../../protocol.ts";
import { Absent, FeedProblems } from "../feeds.tsx";
import type { Tables } from "../live.ts";
import { Card, Search } from "../parts.tsx";
import { toneOf, type Tone } from "../status.tsx";
import { byName, formatCount, labelsOf, matches } from "../text.ts";
import { Grid } from "./grid.tsx";

function needsAttention({ phase, groups }: PlacementRow): boolean {
  return (
    toneOf(phase) === "bad" ||
    phase === "RollingBack" ||
    groups.some((group) => group.isDrifted || group.phase === "Failed" || group.phase === "Offline")
  );
}

const isUnderWay = ({ phase }: PlacementRow) =>
  ["Pending", "Progressing", "Waiting", "Paused", "RollingBack"].includes(phase);

const urgencyOf = (row: PlacementRow) => (needsAttention(row) ? 2 : Number(isUnderWay(row)));

function Tile({ label, value, tone }: { label: string; value: string; tone?: Tone | false }) {
  return (
    <div class={`card ${tone || ""}`}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Summary({ tables: { placements, members } }: { tables: Tables }) {
  const rows = [...placements.values()];
  const underWay = rows.filter(isUnderWay).length;
  const troubled = rows.filter(needsAttention).length;
  const healthy = [...members.values()].filter(({ state }) => state === "Healthy").length;
  return (
    <dl class="tiles">
      <Tile label="Placements" value={formatCount(rows.length)} />
      <Tile label="Under way" value={formatCount(underWay)} tone={underWay > 0 && "busy"} />
      <Tile label="Need attention" value={formatCount(troubled)} tone={troubled > 0 && "bad"} />
      <Tile
        label="Healthy members"
        value={members.size > 0 ? `${formatCount(healthy)} of ${formatCount(members.size)}` : "–"}
        tone={healthy < members.size && "warn"}
      />
    </dl>
  );
}

/** The grid's clusters. The list stays the same object while it holds the same names. */
function useColumns({ members, placements }: Tables, search: string, linked: string): string[] {
  const names = new Set(members.keys());
  // A binding can outlive its member.
  for (const { groups } of placements.values()) {
    for (const { clusters } of groups) for (const name of clusters) names.add(name);
  }
  const found =
    search === linked && names.has(search)
      ? [search]
      : [...names].filter(
          (name) => !search || matches(search, name, ...labelsOf(members.get(name))),
        );
  return useMemo(() => found.toSorted(byName), [found.join()]);
}

export function FleetView({ tables, cluster = "" }: { tables: Tables; cluster?: string }) {
  const [search, setSearch] = useState("");
  const [clusterSearch, setClusterSearch] = useState(cluster);
  const columns = useColumns(tables, clusterSearch, cluster);
  const rows = [...tables.placements.values()]
    .filter(({ key, phase }) => matches(search, key, phase))
    .sort((a, b) => urgencyOf(b) - urgencyOf(a) || byName(a.key, b.key));
  return (
    <>
      <h1>Fleet</h1>
      <FeedProblems tables={tables} table="placements" />
      {tables.placements.size === 0 ? (
        <Absent tables={tables} table="placements">
          Apply a ClusterResourcePlacement or a ResourcePlacement to the hub, and it appears here.
        </Absent>
      ) : (
        <>
          <Summary tables={tables} />
          <Card
            title="Placements by cluster"
            tools={
              <>
                <Search label="Placement or phase" value={search} onChange={setSearch} />
                <Search
                  label="Cluster or label"
                  value={clusterSearch}
                  onChange={setClusterSearch}
                />
              </>
            }
          >
            {rows.length === 0 || (clusterSearch && columns.length === 0) ? (
              <p class="none">Nothing matches.</p>
            ) : (
              <Grid rows={rows} columns={columns} />
            )}
          </Card>
        </>
      )}
    </>
  );
}
