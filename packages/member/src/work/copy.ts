import { setTimeout as sleep } from "node:timers/promises";
import { hashOf } from "@keelson/runtime";
import {
  ownField,
  type OwnerReference,
  type Resource,
  type StringMap,
  type Unstructured,
} from "@keelson/types";
import { FleetAnnotation, type PatchDetail } from "@keelson/types/fleet";
import { PRIOR_STATUS_ANNOTATION, priorStatusOf } from "../health/availability.ts";
import { byKey, detailsOf, fullDifferences, type Difference } from "./differences.ts";
import { conflictingManagers } from "./errors.ts";
import { PLACED_LABEL } from "./member-view.ts";
import type { WorkRun } from "./run.ts";

export const FIELD_MANAGER = "work-api-agent";

const BOOKKEEPING = /^\/metadata\/(ownerReferences|\w+\/(keelson\.dev|kubernetes-fleet\.io)~1)/;

/** The reads and writes that make the member's copy of one manifest. */
export class Copy {
  readonly #resource: Resource;
  readonly #manifest: Unstructured;
  readonly #run: WorkRun;
  #knownHash: string | undefined;

  constructor(resource: Resource, manifest: Unstructured, run: WorkRun) {
    this.#resource = resource;
    this.#manifest = manifest;
    this.#run = run;
  }

  get #hash(): string {
    return (this.#knownHash ??= hashOf(this.#manifest));
  }

  /** Whether this manifest is the one that was last applied. */
  isCurrent(live: Unstructured): boolean {
    return live.metadata.annotations?.[FleetAnnotation.specHash] === this.#hash;
  }

  /** Whether `live` is just as an apply of this manifest left it, in this process or an earlier. */
  isSettled(live: Unstructured): boolean {
    const { ledger, recollection } = this.#run;
    const known = recollection.recall(live);
    const fingerprint = known || !ledger.hasSettled ? known?.fingerprint : this.#fingerprint(live);
    if (!known && !(fingerprint && ledger.wasSettled(fingerprint))) return false;
    this.#settle(live, fingerprint);
    return true;
  }

  #settle(live: Unstructured, fingerprint?: string): void {
    if (fingerprint) this.#run.ledger.settled.add(fingerprint);
    this.#run.recollection.remember(live, fingerprint);
  }

  /** What an apply would change, the fleet's own marks aside. */
  async changes(live: Unstructured): Promise<Difference[]> {
    const { applier } = this.#run.member.cluster;
    // With the marks, or the record's copies of them would count as removed, their maps with them.
    const { changes } = await applier.plan(this.#resource, this.#marked(), this.#options(live));
    return changes.flatMap(byKey).filter(({ pointer }) => !BOOKKEEPING.test(pointer));
  }

  /** How `live` differs from the manifest, by the strategy's kind of comparison. */
  async differences(live: Unstructured): Promise<PatchDetail[]> {
    const found =
      this.#run.strategy.comparisonOption === "FullComparison"
        ? fullDifferences(this.#manifest, live)
        : await this.changes(live);
    return detailsOf(found, this.#manifest);
  }

  /** Creates or patches the object, provided that it is still `live`. */
  async apply(live: Unstructured | undefined): Promise<Unstructured> {
    const { member, strategy, recollection } = this.#run;
    const serverSide = strategy.type === "ServerSideApply";
    const priorStatus = live && (await this.#priorStatus(live));
    let hasAsked = false;
    const send = (force?: boolean) =>
      member.cluster.applier.apply(this.#resource, this.#marked(priorStatus), {
        ...this.#options(live),
        client: member.client.with({ beforeWrite: () => void (hasAsked = true) }),
        ifUnchanged: true,
        serverSide,
        force,
      });
    const { outcome, object } = await send(strategy.serverSideApplyConfig?.force).catch(
      (error: unknown) => {
        // What it once applied client-side counts as another manager's.
        const rivals = new Set(conflictingManagers(error));
        if (rivals.size === 1 && rivals.has(FIELD_MANAGER)) return send(true);
        throw error;
      },
    );
    // A plain merge can tell offline that nothing is due. In these cases it takes a record.
    const needsRecord =
      serverSide ||
      priorStatus ||
      strategy.whenToApply === "IfNotDrifted" ||
      (hasAsked && outcome === "unchanged");
    if (needsRecord) this.#settle(object, this.#fingerprint(object));
    else if (outcome === "unchanged") this.#settle(object);
    const pauseMs = outcome === "configured" && recollection.pauseAfterRepair(object, Date.now());
    if (pauseMs) await sleep(pauseMs);
    return object;
  }

  /** Puts this Work in the place of `lapsed`, in one write so that the object is never unowned. */
  replaceOwners(live: Unstructured, lapsed: readonly OwnerReference[]): Promise<Unstructured> {
    const { member, ledger } = this.#run;
    const staying = ledger.otherOwnersOf(live).filter((owner) => !lapsed.includes(owner));
    const { resourceVersion } = live.metadata;
    const metadata = { resourceVersion, ownerReferences: [...staying, ledger.reference] };
    return member.client.patch(this.#resource, live.metadata, { metadata });
  }

  #options(live: Unstructured | undefined) {
    const { client } = this.#run.member;
    const annotation = FleetAnnotation.lastApplied;
    return { live: live ?? null, annotation, fieldManager: FIELD_MANAGER, client };
  }

  async #priorStatus(live: Unstructured): Promise<string | undefined> {
    const status = priorStatusOf(live, Date.now());
    const willChange = status && (!this.isCurrent(live) || (await this.changes(live)).length > 0);
    return willChange ? status : live.metadata.annotations?.[PRIOR_STATUS_ANNOTATION];
  }

  #marked(priorStatus?: string): Unstructured {
    const { metadata } = this.#manifest;
    const annotations = {
      ...metadata.annotations,
      ...(priorStatus && { [PRIOR_STATUS_ANNOTATION]: priorStatus }),
      [FleetAnnotation.specHash]: this.#hash,
    };
    const labels = { ...metadata.labels, [PLACED_LABEL]: "true" };
    const ownerReferences = [this.#run.ledger.reference];
    return { ...this.#manifest, metadata: { ...metadata, labels, annotations, ownerReferences } };
  }

  /** Covers the manifest and all of `live` that an apply could change. */
  #fingerprint({ status: _status, metadata, ...fields }: Unstructured): string {
    const wanted = this.#marked().metadata;
    const pick = (values: StringMap | undefined, keys: StringMap = {}) =>
      Object.keys(keys).map((key) => ownField(values, key));
    return hashOf([
      this.#hash,
      this.#run.strategy.type,
      fields,
      metadata.uid,
      metadata.ownerReferences,
      wanted.finalizers && metadata.finalizers,
      pick(metadata.labels, wanted.labels),
      pick(metadata.annotations, wanted.annotations),
    ]).slice(0, 16);
  }
}
