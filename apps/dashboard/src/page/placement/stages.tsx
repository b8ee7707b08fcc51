import type { StageReport } from "@keelson/rollout";
import { Card } from "../parts.tsx";
import { Badge, toneOf } from "../status.tsx";
import { counted, formatCount, sentence } from "../text.ts";

export function Stages({ name, stages }: { name: string; stages: readonly StageReport[] }) {
  return (
    <Card title="Stages" tools={<span class="quiet">run {name}</span>}>
      {stages.length === 0 && <p class="none">The run has no stages yet.</p>}
      <ol class="stages">
        {stages.map(({ name: stage, phase, message, clusters, succeeded, approval }) => (
          <li key={stage} class={toneOf(phase)}>
            <strong>{stage}</strong> <Badge state={phase} />
            <progress aria-label={`Progress of ${stage}`} value={succeeded} max={clusters.length} />
            {formatCount(succeeded)} of {counted(clusters.length, "cluster")}
            <small>{sentence(message)}</small>
            {approval && (
              <small>
                Needs approval of <code>{approval}</code>
              </small>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
