import type { RolloutReport } from "@keelson/rollout";
import { Card } from "../parts.tsx";
import { Badge } from "../status.tsx";
import { counted, formatCount, sentence } from "../text.ts";

type StagesProps = Required<Pick<RolloutReport, "run" | "placement">>;

export function Stages({ run: { name, stages }, placement }: StagesProps) {
  const target = placement.namespace
    ? `${placement.name} -n ${placement.namespace}`
    : placement.name;
  return (
    <Card title="Stages" tools={<span class="quiet">run {name}</span>}>
      {stages.length === 0 && <p class="none">The run has no stages yet.</p>}
      <ol class="stages">
        {stages.map(({ name: stage, phase, message, clusters, succeeded, approval }) => (
          <li key={stage} class="good">
            <strong>{stage}</strong> <Badge state={phase} />
            <progress aria-label={`Progress of ${stage}`} value={succeeded} max={clusters.length} />
            {formatCount(succeeded)} of {counted(clusters.length, "cluster")}
            <small>{sentence(message)}</small>
            {approval && (
              <small>
                To go on: <code>keelson rollout approve {target}</code>
              </small>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
