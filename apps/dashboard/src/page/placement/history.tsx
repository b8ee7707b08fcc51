import type { HistoryEntry } from "@keelson/rollout";
import { Card, List, Moment } from "../parts.tsx";
import { Badge } from "../status.tsx";

function notesOn({ run, returnedTo, overrides, failures = [] }: HistoryEntry): string[] {
  return [
    run && `run ${run}`,
    returnedTo && `returned to revision ${returnedTo}`,
    overrides.length > 0 && `overrides ${overrides.join(", ")}`,
    ...failures.map(({ cluster, message }) => `${cluster}: ${message}`),
  ].filter((note) => typeof note === "string");
}

export function History({ entries }: { entries: readonly HistoryEntry[] }) {
  return (
    <Card title="History">
      {entries.length === 0 ? (
        <p class="none">No revision has been made yet.</p>
      ) : (
        <List
          columns={["Revision", "Outcome", "Started", "Notes"]}
          items={entries}
          keyOf={({ revision, time, run }) => `${revision} ${time} ${run}`}
          cells={(entry) => [
            entry.revision,
            entry.outcome ? <Badge state={entry.outcome} /> : <small>Not recorded</small>,
            <Moment time={entry.time} />,
            notesOn(entry).map((note) => <small>{note}</small>),
          ]}
        />
      )}
    </Card>
  );
}
