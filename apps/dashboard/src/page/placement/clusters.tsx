import type { ClusterReport } from "@keelson/rollout";
import { Card, List, Search } from "../parts.tsx";
import { Badge } from "../status.tsx";
import { byName } from "../text.ts";

const URGENCY = ["Failed", "Offline", "Updating", "Soaking", "Removing", "Waiting", "Ready"];

interface ClustersProps {
  readonly clusters: readonly ClusterReport[];
  /** How many there are without the search. */
  readonly total: number;
  readonly search: string;
  readonly onSearch: (text: string) => void;
}

export function Clusters({ clusters, total, search, onSearch }: ClustersProps) {
  const sorted = clusters.toSorted(
    (a, b) => URGENCY.indexOf(a.phase) - URGENCY.indexOf(b.phase) || byName(a.name, b.name),
  );
  const tools = (
    <>
      {search && <button onClick={() => onSearch("")}>Show all</button>}
      <Search label="Cluster, phase or reason" value={search} onChange={onSearch} />
    </>
  );
  return (
    <Card title="Clusters" tools={tools}>
      {total === 0 ? (
        <p class="none">No cluster has been picked.</p>
      ) : (
        <List
          columns={["Cluster", "Phase", "Revision", "Why"]}
          pageSize={10}
          items={sorted}
          keyOf={({ name }) => name}
          cells={({ name, stage, phase, resourceIndex, overrides, message }) => [
            <>
              {name} <small>{stage && `stage ${stage}`}</small>
            </>,
            <Badge state={phase} />,
            <>
              {resourceIndex ?? "–"} <small>{overrides.join(", ")}</small>
            </>,
            message || "–",
          ]}
        />
      )}
    </Card>
  );
}
