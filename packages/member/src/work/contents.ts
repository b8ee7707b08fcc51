import {
  CustomResourceDefinition,
  describeObject,
  groupKindOf,
  type KubeObject,
} from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import { takesObjectsAlong } from "./directives.ts";
import { isAppliedWork } from "./ledger.ts";
import { PLACED_LABEL } from "./member-view.ts";
import type { WorkRun } from "./run.ts";
import { inParallel } from "./waves.ts";

const CACHE_LAG_MS = 1000;

/** Often down, and it stores nothing. */
const METRICS = "metrics.k8s.io";

/** What Kubernetes deletes with a Namespace, or with a CRD. */
type Reach = { readonly namespace: string; kind?: never } | { kind: string; namespace?: never };

function reachOf(live: KubeObject): Reach | undefined {
  if (groupKindOf(live) === groupKindOf(Namespace)) return { namespace: live.metadata.name };
  if (groupKindOf(live) !== groupKindOf(CustomResourceDefinition)) return undefined;
  const { group, names } = (live as CustomResourceDefinition).spec;
  return { kind: `${group}/${names.kind}` };
}

/** What the fleet has placed, or has left behind, within this reach. */
async function placedIn(live: KubeObject, reach: Reach, { member }: WorkRun) {
  const { namespace } = reach;
  const { resources, failed } = await member.discover();
  const groupOf = (name: string) => name.split("/")[0];
  const down = failed.find((apiVersion) =>
    reach.kind ? groupOf(apiVersion) === groupOf(reach.kind) : groupOf(apiVersion) !== METRICS,
  );
  if (down) throw new Error(`cannot see all that ${describeObject(live)} holds: ${down} is down`);
  const kinds = resources.filter(
    (kind) =>
      kind.preferred &&
      kind.verbs.includes("list") &&
      kind.verbs.includes("patch") &&
      (namespace ? kind.namespaced : groupKindOf(kind) === reach.kind),
  );
  const lists = await inParallel(kinds, async (kind) => {
    const query = { namespace, labelSelector: PLACED_LABEL, metadataOnly: true };
    return (await member.client.list(kind, query)).items.map((object) => ({ kind, object }));
  });
  return lists.flat().filter(({ object }) => !object.metadata.deletionTimestamp);
}

/**
 * Why a Namespace or CRD cannot be deleted over what it holds. `wanted`: a placement needs
 * something in it, and this Work is woken when that ends. `protected`: something is to stay for good.
 */
export async function claimOnContents(
  live: KubeObject,
  run: WorkRun,
): Promise<"wanted" | "protected" | undefined> {
  const reach = reachOf(live);
  if (!reach) return undefined;
  const { namespaces, kinds } = run.wishes();
  if (reach.kind ? kinds.has(reach.kind) : namespaces.has(reach.namespace)) return "wanted";

  let claim: "wanted" | undefined;
  for (const { kind, object } of await placedIn(live, reach, run)) {
    const owner = object.metadata.ownerReferences?.find(isAppliedWork);
    if (!owner || !(await run.member.policyOf(object)).allowsDelete) return "protected";
    // Its Work has yet to prune it or let go of it, or is lost and will be made again.
    const work = run.works.get(owner.name);
    if (work && takesObjectsAlong(work)) continue;
    // The watch no longer has it if it went after the list.
    if (!(await run.member.placed(kind, object.metadata))) run.requeueAfter(CACHE_LAG_MS);
    claim = "wanted";
  }
  return claim;
}
