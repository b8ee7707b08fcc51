import { styleText } from "node:util";
import type { ClusterReport, RolloutReport } from "@keelson/rollout";
import { keyOf, stringifyJson } from "@keelson/types";
import { createLogUpdate } from "log-update";
import { plain, table } from "./format.ts";

const COLORS: Record<string, Parameters<typeof styleText>[0] | undefined> = {
  Ready: "green",
  Updating: "cyan",
  Soaking: "cyan",
  Failed: "red",
  Offline: "yellow",
};

// When not all clusters fit on the screen, these come first.
const URGENCY = ["Failed", "Offline", "Updating", "Soaking", "Removing", "Waiting", "Ready"];

const headline = ({ placement, phase, message }: RolloutReport) =>
  plain(`${keyOf(placement)}: ${phase}: ${message}`);

const stageLines = ({ run }: RolloutReport) =>
  (run?.stages ?? []).map(
    ({ name, phase, succeeded, clusters }) =>
      `stage ${name}: ${phase}, ${succeeded} of ${clusters.length} clusters`,
  );

const rowOf = ({ name, resourceIndex, phase, message }: ClusterReport) =>
  [name, `${resourceIndex ?? "-"}`, phase, message] as const;

function screenOf(report: RolloutReport, height = Infinity): string {
  const top = [headline(report), ...stageLines(report)];
  const room = Math.max(1, height - top.length - 5);
  const { clusters } = report;
  const shown =
    clusters.length > room
      ? clusters
          .toSorted((a, b) => URGENCY.indexOf(a.phase) - URGENCY.indexOf(b.phase))
          .slice(0, room)
      : clusters;
  const rows = table(
    [["CLUSTER", "SNAPSHOT", "PHASE", "DETAIL"], ...shown.map(rowOf)],
    (cell, at) => {
      const color = at === 2 ? COLORS[cell.trim()] : undefined;
      return color ? styleText(color, cell) : cell;
    },
  );
  const hidden = clusters.length - shown.length;
  return [
    ...top,
    ...(shown.length > 0 ? rows : []),
    ...(hidden > 0 ? [`and ${hidden} more`] : []),
  ].join("\n");
}

/** Prints each line that says something new. Waiting clusters are repeated only for a new reason. */
function changePrinter(): (report: RolloutReport) => void {
  let previous = new Set<string>();
  return (report) => {
    const lines = new Map([headline(report), ...stageLines(report)].map((line) => [line, line]));
    for (const cluster of report.clusters) {
      const [name, index, phase, message] = rowOf(cluster);
      const state = `  ${name}: ${phase}${index === "-" ? "" : ` on snapshot ${index}`}`;
      const line = plain(message ? `${state}: ${message}` : state);
      lines.set(phase === "Waiting" ? `${state} ${cluster.reason}` : line, line);
    }
    const fresh = [...lines].filter(([key]) => !previous.has(key)).map(([, line]) => line);
    if (fresh.length > 0) console.log(fresh.join("\n"));
    previous = new Set(lines.keys());
  };
}

/** Shows a rollout: redrawn on a terminal, as lines elsewhere, or as JSON once it is over. */
export function createProgressView(output: "json" | undefined) {
  const { stdout } = process;
  const redraw =
    stdout.isTTY && !output ? createLogUpdate(stdout, { showCursor: true }) : undefined;
  const printChanges = changePrinter();
  let latest: RolloutReport | undefined;
  return {
    show: (report: RolloutReport) => {
      latest = report;
      if (redraw) redraw(screenOf(report, stdout.rows || undefined));
      else if (!output) printChanges(report);
    },
    finish(report = latest) {
      if (!report) return;
      redraw?.clear();
      if (output) console.log(stringifyJson(report, 2));
      // A log that ends well has said it all.
      else if (redraw || !latest || !report.result) console.log(screenOf(report));
    },
  };
}
