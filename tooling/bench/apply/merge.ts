import assert from "node:assert/strict";
import { planApply, threeWayMerge, type KindSchema } from "@keelson/apply";
import type { KubeObject } from "@keelson/types";
import { median, type Figure } from "../harness.ts";
import { deployment } from "./deployments.ts";

function medianMs(runs: number, work: () => void): number {
  const times = Array.from({ length: 2 * runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return median(times.slice(runs)); // the first half warms up
}

/** Merges a keyed list that local reverses and halves, and in which half of remote is foreign. */
function mergeListMs(length: number, schema: KindSchema): number {
  const recorded = deployment("web", "1", length / 2);
  const remote = deployment("web", "1", length);
  const local = deployment("web", "2", length / 4);
  local.spec.template.spec.containers[0]?.env.reverse();
  return medianMs(30, () => {
    const { patch, changes } = threeWayMerge({ recorded, local, remote }, { schema });
    assert.equal(changes.length, length / 4 + 2, "the deletions, one edit and one reorder");
    assert.equal(patch.type, "strategic");
  });
}

/** What the library costs with no server. `live` is the `deployment` named `name`, at `release`. */
export function mergeFigures(schema: KindSchema, live: KubeObject, release: string): Figure[] {
  const { name, namespace } = live.metadata;
  const plain = deployment(name, release);
  const manifest = { ...plain, metadata: { ...plain.metadata, namespace } };
  const unchangedMs = medianMs(5000, () => assert(planApply(manifest, live, { schema }).isNoop));
  const [shortMs, longMs] = [mergeListMs(1000, schema), mergeListMs(10_000, schema)];
  return [
    { name: "library: finding a Deployment unchanged", value: unchangedMs * 1000, unit: "µs" },
    { name: "library: merging a keyed list of 10,000", value: longMs, unit: "ms" },
    { name: "  against a list of 1,000", value: longMs / shortMs, unit: "×", atMost: 15 },
  ];
}
