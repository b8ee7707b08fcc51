import { changed, type Followed, type GoneContext } from "@keelson/runtime";
import { Work } from "@keelson/types/fleet";
import { identifierOf, objectKey } from "../identity.ts";
import { onlyReports } from "./directives.ts";
import { manifestsOf } from "./siblings.ts";

const hubInput = changed<Work>(({ metadata }) => [
  metadata.generation,
  metadata.labels,
  metadata.annotations,
]);

/** All of a member's Works. Only a run that has read another Work is woken when that changes. */
export function followWorks({ metadata }: Work, { follow }: GoneContext): Promise<Followed<Work>> {
  return follow(Work, { namespace: metadata.namespace, predicate: hubInput });
}

/** What any placement wants on a member. */
export interface Wishes {
  /** By `objectKey`. */
  readonly objects: ReadonlySet<string>;
  readonly namespaces: ReadonlySet<string | undefined>;
  /** By `groupKindOf`. */
  readonly kinds: ReadonlySet<string>;
}

export function wishesOf(works: readonly Work[]): Wishes {
  const wanted = works
    .filter((work) => !work.metadata.deletionTimestamp && !onlyReports(work))
    .flatMap(manifestsOf)
    .map((manifest) => identifierOf(manifest));
  return {
    objects: new Set(wanted.map(objectKey)),
    namespaces: new Set(wanted.map(({ namespace }) => namespace)),
    kinds: new Set(wanted.map(({ group, kind }) => `${group}/${kind}`)),
  };
}
