import type { Client } from "@keelson/client";
import { generationChanged, type GoneContext } from "@keelson/runtime";
import { jsonEqual, parseApiVersion, type KubeObject, type OwnerReference } from "@keelson/types";
import { AppliedWork, type Work, type WorkResourceIdentifier } from "@keelson/types/fleet";
import { objectKey } from "../identity.ts";
import type { MemberView } from "./member-view.ts";

/** Digests of objects known to need no write, where only the API server could tell. */
const SETTLED_ANNOTATION = "keelson.dev/settled";

export type LedgerEntry = WorkResourceIdentifier & { readonly uid?: string };

export const isAppliedWork = ({ apiVersion, kind }: OwnerReference) =>
  kind === AppliedWork.kind && parseApiVersion(apiVersion).group === AppliedWork.group;

/** A Work's AppliedWork on the member: the owner of what it placed, and the list of those objects. */
export class Ledger {
  /** The digests to keep. Whatever a run does not add again is forgotten. */
  readonly settled = new Set<string>();
  readonly #wasSettled: Set<string>;
  readonly #client: Client;
  #appliedWork: AppliedWork;

  private constructor(appliedWork: AppliedWork, client: Client) {
    this.#appliedWork = appliedWork;
    this.#client = client;
    this.#wasSettled = new Set(appliedWork.metadata.annotations?.[SETTLED_ANNOTATION]?.split(" "));
  }

  static async find(work: Work, member: MemberView, { follow }: GoneContext) {
    const all = await follow(AppliedWork, {
      cluster: member.cluster,
      predicate: generationChanged,
    });
    const appliedWork = all.get(work.metadata.name);
    return appliedWork && new Ledger(appliedWork, member.client);
  }

  static async fetch({ metadata }: Work, { client }: MemberView) {
    const appliedWork = await client.find(AppliedWork, metadata.name);
    return appliedWork && new Ledger(appliedWork, client);
  }

  static async create({ metadata: { name, namespace = "" } }: Work, { client }: MemberView) {
    const spec = { workName: name, workNamespace: namespace };
    // It counts for a deletion that names no propagation policy, as the removal of a CRD does.
    const metadata = { name, finalizers: ["orphan"] };
    return new Ledger(await client.create(AppliedWork, { metadata, spec }), client);
  }

  get isDeleting(): boolean {
    return this.#appliedWork.metadata.deletionTimestamp !== undefined;
  }

  /** Asks the server, because an object that is given an owner which has gone is collected. */
  async isStanding(): Promise<boolean> {
    const { name, uid } = this.#appliedWork.metadata;
    const live = await this.#client.find(AppliedWork, name, { metadataOnly: true });
    return live?.metadata.uid === uid && !live?.metadata.deletionTimestamp;
  }

  get entries(): readonly LedgerEntry[] {
    return this.#appliedWork.status?.appliedResources ?? [];
  }

  get reference(): OwnerReference {
    const { apiVersion, kind } = AppliedWork;
    const { name, uid = "" } = this.#appliedWork.metadata;
    return { apiVersion, kind, name, uid, blockOwnerDeletion: true };
  }

  owns({ metadata }: KubeObject): boolean {
    return metadata.ownerReferences?.some(({ uid }) => uid === this.reference.uid) ?? false;
  }

  /** The owners of an object besides this one. */
  otherOwnersOf({ metadata }: KubeObject): OwnerReference[] {
    return metadata.ownerReferences?.filter(({ uid }) => uid !== this.reference.uid) ?? [];
  }

  get hasSettled(): boolean {
    return this.#wasSettled.size > 0;
  }

  wasSettled(digest: string): boolean {
    return this.#wasSettled.has(digest);
  }

  /** Lists objects before they are applied, so that a crash loses track of none. */
  async announce(identifiers: readonly WorkResourceIdentifier[]): Promise<void> {
    const known = new Set(this.entries.map(objectKey));
    const added = identifiers.filter((identifier) => !known.has(objectKey(identifier)));
    if (added.length > 0) await this.record([...this.entries, ...added]);
  }

  async record(appliedResources: readonly LedgerEntry[]): Promise<void> {
    if (jsonEqual(appliedResources, this.entries)) return;
    const updated = { ...this.#appliedWork, status: { appliedResources } };
    this.#appliedWork = await this.#client.replace(AppliedWork, updated, { subresource: "status" });
  }

  async saveSettled(): Promise<void> {
    if (this.settled.isSubsetOf(this.#wasSettled)) return;
    const annotations = { [SETTLED_ANNOTATION]: [...this.settled].join(" ") };
    const { metadata } = this.#appliedWork;
    this.#appliedWork = await this.#client.patch(AppliedWork, metadata, {
      metadata: { annotations },
    });
  }

  async delete(): Promise<void> {
    await this.#client.delete(AppliedWork, this.#appliedWork.metadata, {
      propagationPolicy: "Background",
    });
  }
}
