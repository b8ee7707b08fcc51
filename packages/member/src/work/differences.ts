import { LAST_APPLIED_ANNOTATION, maskSecrets, planApply, type Change } from "@keelson/apply";
import {
  groupKindOf,
  isJsonObject,
  jsonEqual,
  ownField,
  stringifyJson,
  type Json,
  type JsonObject,
  type KubeObject,
  type StringMap,
} from "@keelson/types";
import { FLEET_PREFIX, type PatchDetail } from "@keelson/types/fleet";

const MAX_DETAILS = 100;
const MAX_VALUE_LENGTH = 1024;
const REDACTED = "(redacted for security reasons)";

/** The one difference of an object that the member lacks. */
export const MISSING: readonly PatchDetail[] = [{ path: "/", valueInHub: "(the whole object)" }];

/** `after` is what the hub wants, `before` what the member has. */
export type Difference = Pick<Change, "pointer" | "before" | "after">;

const IGNORED_KEYS = ["kubernetes.io/", "k8s.io/", "keelson.dev/", FLEET_PREFIX];

function* compare(
  hub: Json | undefined,
  member: Json | undefined,
  pointer: string,
): Generator<Difference> {
  if (isJsonObject(hub) && isJsonObject(member)) {
    for (const key of new Set([...Object.keys(hub), ...Object.keys(member)])) {
      const step = key.replaceAll("~", "~0").replaceAll("/", "~1");
      yield* compare(ownField(hub, key), ownField(member, key), `${pointer}/${step}`);
    }
  } else if (Array.isArray(hub) && Array.isArray(member)) {
    const [wanted, found] = [hub as readonly Json[], member as readonly Json[]];
    for (let index = 0; index < Math.max(wanted.length, found.length); index++) {
      yield* compare(wanted[index], found[index], `${pointer}/${index}`);
    }
  } else if (!jsonEqual(hub ?? undefined, member ?? undefined)) {
    yield { pointer, before: member, after: hub };
  }
}

/** A manifest as the server would store it, less defaults. */
const stored = (manifest: KubeObject) => planApply(manifest, null).merged as KubeObject;

function comparable(object: KubeObject): JsonObject {
  const { labels = {}, annotations = {} } = object.metadata;
  const kept = { ...annotations, [LAST_APPLIED_ANNOTATION]: undefined };
  return { ...object, status: undefined, metadata: { labels, annotations: kept } };
}

/** Every difference between two objects, fields that only one has included. */
export function fullDifferences(manifest: KubeObject, live: KubeObject): Difference[] {
  // A Secret's own values are compared, and hidden later. One inside another object is hidden now.
  const isSecret = groupKindOf(manifest) === "/Secret";
  const view = (object: KubeObject) =>
    isSecret ? comparable(object) : maskSecrets(comparable(object));
  return [...compare(view(stored(manifest)), view(live), "")];
}

/** A whole map of labels or annotations that comes or goes, told key by key. */
export function byKey(difference: Difference): Difference[] {
  const { pointer, before = {}, after = {} } = difference;
  return /^\/metadata\/(labels|annotations)$/.test(pointer)
    ? [...compare(after as StringMap, before as StringMap, pointer)]
    : [difference];
}

function isReportable({ pointer }: Difference): boolean {
  const [, section, field = "", key = ""] = pointer.split("/");
  if (section !== "metadata") return true;
  if (field !== "labels" && field !== "annotations") return false;
  return !IGNORED_KEYS.some((part) => key.replaceAll("~1", "/").includes(part));
}

/** The differences as status shows them: without bookkeeping, bounded, and with no Secret's values. */
export function detailsOf(differences: readonly Difference[], manifest: KubeObject): PatchDetail[] {
  const isSecret = groupKindOf(manifest) === "/Secret";
  return differences
    .filter(isReportable)
    .slice(0, MAX_DETAILS)
    .map(({ pointer: path, before, after }) => {
      const show = (value: Json | undefined) => {
        if (value === undefined) return undefined;
        if (isSecret && !/^\/(type$|metadata\/labels\/)/.test(path)) return REDACTED;
        const text = typeof value === "string" ? value : stringifyJson(value);
        return text.length > MAX_VALUE_LENGTH
          ? `${text.slice(0, MAX_VALUE_LENGTH).toWellFormed()}…`
          : text;
      };
      return { path, valueInHub: show(after), valueInMember: show(before) };
    });
}
