import type { Cache } from "@keelson/runtime";
import { fieldAt, type KubeObject } from "@keelson/types";
import {
  FleetLabel,
  Work,
  WORK_ANNOTATIONS,
  type WorkResourceIdentifier,
} from "@keelson/types/fleet";
import { identifierOf, objectKey } from "../identity.ts";

export const manifestsOf = (work: Work) => work.spec.workload?.manifests ?? [];

const setOf = (work: Work) => work.metadata.annotations?.[WORK_ANNOTATIONS.set];

/** The other Works of the same binding. */
export function siblingsOf({ metadata: { name, namespace, labels } }: Work, cache: Cache): Work[] {
  const binding = labels?.[FleetLabel.binding];
  if (!binding) return [];
  const isSameScope = ({ metadata }: Work) =>
    metadata.labels?.[FleetLabel.placementNamespace] === labels[FleetLabel.placementNamespace];
  return cache
    .list(Work, { namespace, labels: { [FleetLabel.binding]: binding } })
    .filter((work) => work.metadata.name !== name && isSameScope(work));
}

/** The Works of one binding. They are written one by one, and objects can move between them. */
export class WorkSet {
  /** Whether the hub has finished writing them, so that what none lists is really unwanted. */
  readonly isComplete: boolean;
  readonly #work: Work;
  readonly #all: readonly Work[];
  #listers?: Map<string, Work[]>;

  constructor(work: Work, others: readonly Work[]) {
    this.#work = work;
    this.#all = [work, ...others];
    const size = Number.parseInt(setOf(work) ?? "1");
    this.isComplete = this.#all.filter((item) => setOf(item) === setOf(work)).length >= size;
  }

  get #staying(): Work[] {
    return this.#all.filter((item) => !item.metadata.deletionTimestamp);
  }

  has(name: string): boolean {
    return this.#all.some((item) => item.metadata.name === name);
  }

  /** The Works that list this object and are not being deleted. */
  listersOf(identifier: WorkResourceIdentifier): readonly Work[] {
    this.#listers ??= this.#index();
    return this.#listers.get(objectKey(identifier)) ?? [];
  }

  /** Whether the revision that this Work is part of still wants an object. */
  wants(object: KubeObject): boolean {
    if (this.#work.metadata.deletionTimestamp) return false;
    return this.listersOf(identifierOf(object)).some((item) => setOf(item) === setOf(this.#work));
  }

  #index(): Map<string, Work[]> {
    const listers = new Map<string, Work[]>();
    for (const work of this.#staying) {
      for (const manifest of manifestsOf(work)) {
        const key = objectKey(identifierOf(manifest));
        listers.set(key, [...(listers.get(key) ?? []), work]);
      }
    }
    return listers;
  }

  /** Whose an object is that this Work lists and its sibling `owner` holds. */
  claimAgainst(owner: string, identifier: WorkResourceIdentifier): "ours" | "both" | "theirs" {
    const rival = this.listersOf(identifier).find((item) => item.metadata.name === owner);
    if (!rival) return "ours";
    if (setOf(rival) === setOf(this.#work)) return "both";
    // A Work that the hub no longer needs keeps its manifests, but its set is no longer whole.
    return this.isComplete ? "ours" : "theirs";
  }

  /** Whether one of the Works brings, or may yet bring, an object that passes `test`. */
  mayBring(test: (manifest: KubeObject) => boolean): boolean {
    return !this.isComplete || this.#staying.some((work) => manifestsOf(work).some(test));
  }
}

export const isNamespace = (name?: string) => (manifest: KubeObject) =>
  manifest.apiVersion === "v1" && manifest.kind === "Namespace" && manifest.metadata.name === name;

export const isDefinitionOf =
  ({ group, kind }: WorkResourceIdentifier) =>
  (manifest: KubeObject) =>
    manifest.kind === "CustomResourceDefinition" &&
    fieldAt(manifest, ["spec", "group"]) === group &&
    fieldAt(manifest, ["spec", "names", "kind"]) === kind;
