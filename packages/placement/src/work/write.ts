import { createHash } from "node:crypto";
import type { GoneContext } from "@keelson/runtime";
import { describeObject, keyOf, stringifyJson, type StringMap } from "@keelson/types";
import { FleetLabel, WORK_ANNOTATIONS, Work, scopeOf, type Binding } from "@keelson/types/fleet";
import type { Directives } from "./directives.ts";
import { bindingOf, digestOf, setOf } from "./works.ts";

/**
 * `<generation>/<hash of the spec>` as the hub last wrote them. It shows an edit by someone else,
 * although the cache holds no manifests to compare.
 */
const WRITTEN = "keelson.dev/written";

function lastWritten({ metadata }: Work): { isEdited: boolean; hash: string | undefined } {
  const [generation, hash] = metadata.annotations?.[WRITTEN]?.split("/") ?? [];
  return { isEdited: !((metadata.generation ?? 0) <= Number(generation)), hash };
}

function isInStep(work: Work, digest: string | undefined): boolean {
  const isIntact = !work.metadata.deletionTimestamp && !lastWritten(work).isEdited;
  return isIntact && setOf(work).digest === digest;
}

/** The Works that carry what a binding names now, or `undefined` unless all of them are there. */
export function completeSet(binding: Binding, works: readonly Work[]): Work[] | undefined {
  const digest = digestOf(binding);
  const inStep = works.filter((work) => isInStep(work, digest));
  return inStep[0] && setOf(inStep[0]).size === inStep.length ? inStep : undefined;
}

/** Throws unless the Work is this binding's, or was left behind by an earlier one of its placement. */
function assertReplaceable(live: Work, wanted: Work, { cache }: GoneContext): void {
  const agreesOn = (key: string) => live.metadata.labels?.[key] === wanted.metadata.labels?.[key];
  const holder = bindingOf(live);
  if (holder && agreesOn(FleetLabel.placement) && agreesOn(FleetLabel.placementNamespace)) {
    if (agreesOn(FleetLabel.binding) || !cache.get(scopeOf(holder).Binding, holder)) return;
  }
  const owner = holder ? `the binding ${keyOf(holder)}` : "no binding";
  throw new Error(`${describeObject(live)} already exists, and belongs to ${owner}`);
}

/** Creates or replaces a Work, unless it is in step or on its way out. */
export async function writeWork(wanted: Work, directives: Directives, context: GoneContext) {
  const { cache, client } = context;
  const live = cache.get(Work, wanted.metadata);
  if (live) assertReplaceable(live, wanted, context);
  if (live && (live.metadata.deletionTimestamp || isInStep(live, setOf(wanted).digest))) return;

  const hash = createHash("sha256").update(stringifyJson(wanted.spec)).digest("hex").slice(0, 16);
  const last = live && lastWritten(live);
  const keepsSpec = last?.hash === hash && !last.isEdited;
  const generation = (live?.metadata.generation ?? 0) + (keepsSpec ? 0 : 1);
  const metadata = {
    ...live?.metadata,
    ...wanted.metadata,
    labels: { ...live?.metadata.labels, ...wanted.metadata.labels },
    // JSON drops the ones that are undefined.
    annotations: {
      ...live?.metadata.annotations,
      ...wanted.metadata.annotations,
      ...directives,
      // Lifted just before the hub deletes the Work, so that no other deletion takes objects along.
      [WORK_ANNOTATIONS.abandon]: "true",
      [WRITTEN]: `${generation}/${hash}`,
    } as unknown as StringMap,
  };
  await (live
    ? client.replace(Work, { ...wanted, metadata })
    : client.create(Work, { ...wanted, metadata }));
}
