import type { Followed } from "@keelson/runtime";
import { fieldAt, type KubeObject } from "@keelson/types";
import {
  FleetLabel,
  WORK_ANNOTATIONS,
  type Work,
  type WorkResourceIdentifier,
} from "@keelson/types/fleet";
import { identifierOf, objectKey } from "../identity.ts";

export const manifestsOf = (work: Work) => work.spec.workload?.manifests ?? [];

const setOf = (work: Work) => work.metadata.annotations?.[WORK_ANNOTATIONS.set];

function siblingsOf(
  { metadata: { name, namespace, labels } }: Work,
  works: Followed<Work>,
): Work[] {
  const binding = labels?.[FleetLabel.binding];
  if (!binding) return [];
  const isSameScope = ({ metadata }: Work) =>
    metadata.labels?.[FleetLabel.placementNamespace] === labels[FleetLabel.placementNamespace];
  return works
    .list({ namespace, labels: { [FleetLabel.binding]: binding } })
    .filter((work) => work.metadata.name !== name && isSameScope(work));
}

/**
 * The Works of one binding. They are written one by one, and objects can move between them.
 * The others are read only when a question needs them, which most runs have not.
 */
export class WorkSet {
  readonly #work: Work;
  readonly #works: Followed<Work>;
  #known?: readonly Work[];
  #listers?: Map<string, Work[]>;

  constructor(work: Work, works: Followed<Work>) {
    this.#work = work;
    this.#works = works;
  }

  get #all(): readonly Work[] {
    return (this.#known ??= [this.#work, ...siblingsOf(this.#work, this.#works)]);
  }

  /** Whether the hub has finished writing them, so that what none lists is really unwanted. */
  get isComplete(): boolean {
    const set = setOf(this.#work);
    return this.#all.filter((item) => setOf(item) === set).length >= Number.parseInt(set ?? "1");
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

  #index(): Map<string, Work[]> {
    const listers = new Map<string, Work[]>();
    for (const work of this.#staying) {
      for (const manifest of manifestsOf(work)) {
        listers.getOrInsert(objectKey(identifierOf(manifest)), []).push(work);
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
