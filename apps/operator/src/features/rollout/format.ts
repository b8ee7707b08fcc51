import { stripVTControlCharacters } from "node:util";
import { formatChanges } from "@keelson/apply";
import type { ClusterPreview, HistoryEntry, RolloutPreview } from "@keelson/rollout";

const MAX_NAMES = 8;
const MARKS = { create: "+", update: "~", delete: "-" };

/** Text from a cluster as one line that cannot steer the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/\p{Cc}+/gu, " ");
}

/** Rows as aligned columns. `style` may colour a cell once it is padded. */
export function table(
  rows: readonly (readonly string[])[],
  style: (cell: string, column: number) => string = (cell) => cell,
): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => style(cell.padEnd(widths[column] ?? 0), column))
      .join("  ")
      .trimEnd(),
  );
}

function names(all: readonly string[]): string {
  const more = all.length > MAX_NAMES ? ` and ${all.length - MAX_NAMES} more` : "";
  return all.slice(0, MAX_NAMES).join(", ") + more;
}

export function formatHistory(entries: readonly HistoryEntry[]): string {
  if (entries.length === 0) return "No revisions yet.";
  const rows = entries.map(({ revision, time, outcome, overrides, run, returnedTo, failures }) => {
    const notes = [
      run && `run ${run}`,
      returnedTo && `returned to ${returnedTo}`,
      failures && `failed on ${names(failures.map(({ cluster }) => cluster))}`,
    ];
    const note = notes.filter(Boolean).join("; ");
    return [revision, time ?? "", outcome ?? "-", names(overrides) || "-", note];
  });
  return table([["REVISION", "STARTED", "OUTCOME", "OVERRIDES", "NOTE"], ...rows]).join("\n");
}

function describeCluster({ diffs, problem, waits }: ClusterPreview): string {
  const color = process.stdout.isTTY && process.stdout.hasColors();
  return [
    waits && `  waits: ${plain(waits)}`,
    problem && `  fails: ${plain(problem)}`,
    !problem && diffs.length === 0 && "  no object changes",
    ...diffs.flatMap(({ object, action, changes }) => [
      `  ${MARKS[action]} ${plain(object)}`,
      formatChanges(changes, { color, indent: "      " }),
    ]),
  ]
    .filter(Boolean)
    .join("\n");
}

export function formatPreview({ revision, waves, clusters }: RolloutPreview): string {
  if (clusters.length === 0) return `No cluster needs a change for revision ${revision}.`;
  const order = waves.map(({ stage, clusters: members }, index) => {
    return `  wave ${index + 1}${stage ? ` (stage ${stage})` : ""}: ${names(members)}`;
  });
  const alike = Map.groupBy(
    clusters,
    (cluster) => `${cluster.action}\n${describeCluster(cluster)}`,
  );
  const diffs = [...alike].map(([text, group]) =>
    text.replace("\n", () => ` ${names(group.map(({ name }) => name))}:\n`),
  );
  return [[`Revision ${revision}:`, ...order].join("\n"), ...diffs].join("\n\n");
}
