import type { Drift } from "../../protocol.ts";
import { Card, usePaged } from "../parts.tsx";
import { Badge } from "../status.tsx";
import { counted } from "../text.ts";

const NAMED_CLUSTERS = 5;

function Diff({ object, type, fields, clusters }: Drift) {
  const others = clusters.length - NAMED_CLUSTERS;
  return (
    <article class="drift">
      <h3>
        {object} <Badge state={type} />
      </h3>
      <small>
        on {clusters.slice(0, NAMED_CLUSTERS).join(", ")}
        {others > 0 && ` and ${counted(others, "other")}`}
      </small>
      {fields.map(({ path, valueInHub, valueInMember }) => (
        <div class="diff">
          <code>{path}</code>
          <del class="bad">
            <span>− hub</span> {valueInHub ?? <i>not set</i>}
          </del>
          <ins class="good">
            <span>+ member</span> {valueInMember ?? <i>not set</i>}
          </ins>
        </div>
      ))}
    </article>
  );
}

export function Drifts({ drifts, isFiltered }: { drifts: readonly Drift[]; isFiltered: boolean }) {
  const [shown, more] = usePaged(drifts, 10);
  return (
    <Card title="Drift">
      {drifts.length === 0 && (
        <p class="none">{isFiltered ? "None of these clusters" : "No cluster"} reports drift.</p>
      )}
      {shown.map((drift) => (
        <Diff {...drift} />
      ))}
      {more}
    </Card>
  );
}
