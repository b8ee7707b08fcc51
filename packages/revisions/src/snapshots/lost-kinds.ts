import type { Client } from "@keelson/client";
import {
  CustomResourceDefinition,
  describeObject,
  groupKindOf,
  identityOf,
  qualifiedName,
  type KubeObject,
  type StringMap,
} from "@keelson/types";
import type { Placement } from "@keelson/types/fleet";
import { KindLostError } from "../errors.ts";
import { queryFor } from "../selection/hub.ts";
import type { ServedKinds } from "../selection/served-kinds.ts";
import { resourceIndexOf } from "./parts.ts";

/** On a placement: the index of the snapshot whose objects may go although their kind was lost. */
export const REMOVE_LOST_ANNOTATION = "keelson.dev/remove-lost-objects";

/** On a master: the uid of each CRD that its objects are of, by name. */
const DEFINITIONS = "keelson.dev/definitions";

const recordedIn = ({ metadata }: KubeObject) =>
  JSON.parse(metadata.annotations?.[DEFINITIONS] ?? "{}") as StringMap;

/** The annotation by which a later snapshot can tell that a CRD of these objects was replaced. */
export function definitionsRecord(objects: readonly KubeObject[], served: ServedKinds): StringMap {
  const kinds = new Set(objects.map(groupKindOf));
  const names = new Set(
    served.resources.filter((kind) => kinds.has(groupKindOf(kind))).map(qualifiedName),
  );
  const uids = served.definitions.flatMap(({ metadata: { name, uid } }) =>
    names.has(name) ? [[name, uid] as const] : [],
  );
  return { [DEFINITIONS]: JSON.stringify(Object.fromEntries(uids)) };
}

/** Whether no CRD that a master recorded has been replaced since. */
export function knowsDefinitions(master: KubeObject, { definitions }: ServedKinds): boolean {
  const recorded = recordedIn(master);
  return definitions.every(({ metadata: { name, uid } }) => (recorded[name] ?? uid) === uid);
}

/** Asks the server, and after the objects were listed: a watch may be yet to show the removal. */
async function isLost(object: KubeObject, master: KubeObject, served: ServedKinds, client: Client) {
  const kind = served.resources.find((item) => groupKindOf(item) === groupKindOf(object));
  if (!kind) return true;
  const name = qualifiedName(kind);
  const uid = recordedIn(master)[name];
  if (!uid) return false;
  const query = { ...queryFor({ name }), metadataOnly: true };
  const [live] = (await client.list(CustomResourceDefinition, query)).items;
  return live?.metadata.uid !== uid || live.metadata.deletionTimestamp !== undefined;
}

/** One placement's newest snapshot, and the selection that is to follow it. */
interface Succession {
  readonly placement: Placement;
  readonly master: KubeObject;
  readonly before: readonly KubeObject[];
  readonly after: readonly KubeObject[];
}

/** Removing a CRD deletes every object of its kind, which says nothing about what should run. */
export async function assertNoKindLost(
  { placement, master, before, after }: Succession,
  served: ServedKinds,
  client: Client,
): Promise<void> {
  const index = `${resourceIndexOf(master)}`;
  if (placement.metadata.annotations?.[REMOVE_LOST_ANNOTATION] === index) return;
  const staying = new Set(after.map(identityOf));
  const missing = before.filter((object) => !staying.has(identityOf(object)));
  for (const [object, ...others] of Map.groupBy(missing, groupKindOf).values()) {
    if (!object || !(await isLost(object, master, served, client))) continue;
    const lost = `${describeObject(object)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
    throw new KindLostError(
      `the hub lost ${lost} when the kind was removed. Restore what was lost, or, to delete it on the members too, annotate the placement with ${REMOVE_LOST_ANNOTATION}=${index}`,
    );
  }
}
