import { setTimeout as delay } from "node:timers/promises";
import { jsonEqual, type AnyResource, type JsonObject, type KubeObject } from "@keelson/types";
import { ConflictError } from "../errors.ts";
import { listChanges, type Change } from "../merge/changes.ts";
import { planApply, planCreate, type Plan } from "../plan.ts";
import type { KindSchema } from "../schema/schema.ts";
import { Answers, contentOf } from "./answers.ts";
import type { Applied, Applier, ApplyOptions } from "./api.ts";
import { hasCode, type ApplyClient } from "./client.ts";
import { ApplyRequest } from "./request.ts";
import { SchemaCache } from "./schema-cache.ts";
import { changesByServer, inheritClientSideFields } from "./server-side.ts";

const CONFLICT_WAITS_MS = [0, 1000, 1000, 1000, 1000];

const isUncertain = (change: Change) => change.isUncertain;

/** A pointer, and those of all that it is inside: `/a/b`, `/a` and the root. */
const lineageOf = (pointer: string) =>
  Array.from(`${pointer}/`.matchAll(/\//g), ({ index }) => pointer.slice(0, index));

/** A test of whether a change is at, inside or around any of these. */
function overlapsAny(changes: readonly Change[]): (change: Change) => boolean {
  const changed = new Set(changes.map(({ pointer }) => pointer));
  const around = new Set(changed.values().flatMap(lineageOf));
  return ({ pointer }) => around.has(pointer) || lineageOf(pointer).some((at) => changed.has(at));
}

function withoutChanges(plan: Plan, paths: ReadonlySet<string>): Plan {
  const changes = plan.changes.filter(({ path }) => !paths.has(path));
  const conflicts = changes.filter((change) => change.isConflict);
  return { ...plan, changes, conflicts, isNoop: changes.length === 0 && !plan.updatesRecord };
}

function refuseConflicts({ conflicts }: Plan, { overwrite = true }: ApplyOptions): void {
  if (!overwrite && conflicts.length > 0) throw new ConflictError(conflicts);
}

function outcomeOf(live: KubeObject | null, object: KubeObject, { dryRun }: ApplyOptions) {
  if (!live) return "created";
  const isSame = dryRun
    ? jsonEqual(contentOf(live), contentOf(object))
    : live.metadata.resourceVersion === object.metadata.resourceVersion;
  return isSame ? "unchanged" : "configured";
}

class ClusterApplier implements Applier {
  readonly #client: ApplyClient;
  readonly #schemas: SchemaCache;
  /** The paths at which the server turned out to ignore a patch. */
  readonly #ignoredPaths = new Answers<ReadonlySet<string>>();
  readonly #appliedOnServer = new Answers<true>();

  constructor(client: ApplyClient) {
    this.#client = client;
    this.#schemas = new SchemaCache(client);
  }

  async apply(resource: AnyResource, manifest: unknown, options: ApplyOptions = {}) {
    const request = new ApplyRequest(this.#client, resource, manifest, options);
    const { live, serverSide, signal } = options;
    if (serverSide) return this.#applyOnServer(request, await request.live());
    const canRetry = live === undefined && !request.manifest.metadata.resourceVersion;
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#applyOnce(request, await request.live());
      } catch (error) {
        const waitMs = CONFLICT_WAITS_MS[attempt];
        if (!canRetry || !hasCode(error, 409) || waitMs === undefined) throw error;
        await delay(waitMs, undefined, { signal });
      }
    }
  }

  async plan(resource: AnyResource, manifest: unknown, options: ApplyOptions = {}) {
    const request = new ApplyRequest(this.#client, resource, manifest, options);
    const live = await request.live();
    if (!live) return planApply(request.manifest, null, options);
    const plan = await this.#planOffline(request, live);
    const confirmed = await this.#confirm(request, live, plan).catch((error: unknown) => {
      // A write that the server would refuse is a change all the more.
      if ([400, 403, 404, 409, 422].some((code) => hasCode(error, code))) return plan;
      throw error;
    });
    refuseConflicts(confirmed, options);
    return confirmed;
  }

  async diff(resource: AnyResource, manifest: unknown, options: ApplyOptions = {}) {
    const live = await new ApplyRequest(this.#client, resource, manifest, options).live();
    const { outcome, object } = await this.apply(resource, manifest, {
      ...options,
      live,
      dryRun: true,
    });
    if (outcome === "unchanged") return [];
    if (live && options.serverSide) {
      return changesByServer(live, object, await this.#schemas.current(resource));
    }
    return (await this.plan(resource, manifest, { ...options, live })).changes;
  }

  async #applyOnce(request: ApplyRequest, live: KubeObject | null): Promise<Applied> {
    const { options } = request;
    if (!live) {
      const { object, warnings } = planCreate(request.manifest, options.annotation);
      return { outcome: "created", object: await request.create(object), warnings };
    }
    let plan = await this.#planOffline(request, live);
    const mustWrite = plan.updatesRecord || !plan.changes.every(isUncertain);
    const mayOverwrite = options.overwrite ?? true;
    if (!plan.isNoop && !(mustWrite && mayOverwrite))
      plan = await this.#confirm(request, live, plan);
    const { warnings, changes } = plan;
    if (plan.isNoop) return { outcome: "unchanged", object: live, warnings };
    refuseConflicts(plan, options);

    const { patch } = plan;
    const object = await request.patch(live, patch);
    const outcome = outcomeOf(live, object, options);
    // Admission undid the patch, and would undo it again.
    if (outcome === "unchanged") {
      this.#ignoredPaths.remember(live, patch.body, new Set(changes.map(({ path }) => path)));
    }
    return { outcome, object, warnings };
  }

  async #planOffline({ resource, manifest, options }: ApplyRequest, live: KubeObject) {
    const planWith = (schema: KindSchema) => {
      const { annotation, recorded, lastApplied, strategy } = options;
      const plan = planApply(manifest, live, {
        annotation,
        recorded,
        lastApplied,
        strategy,
        schema,
      });
      const ignored = plan.isNoop
        ? undefined
        : this.#ignoredPaths.recall(live, () => plan.patch.body);
      return ignored ? withoutChanges(plan, ignored) : plan;
    };
    const cached = this.#schemas.peek(resource);
    const plan = cached && planWith(cached);
    if (plan?.isNoop) return plan;
    // A CRD may have changed how its lists merge, which matters only now that a write is due.
    const schema = await this.#schemas.current(resource);
    return plan && schema === cached ? plan : planWith(schema);
  }

  /** The plan less those uncertain changes that a dry run shows to be none. */
  async #confirm(request: ApplyRequest, live: KubeObject, plan: Plan): Promise<Plan> {
    if (!plan.changes.some(isUncertain)) return plan;
    const { patch } = plan;
    if (this.#ignoredPaths.recall(live, () => patch.body)) return plan;
    const result = await request.patch(live, patch, true);
    const isReal = overlapsAny(listChanges(plan.element, result as JsonObject));
    const ignored = plan.changes.filter((change) => change.isUncertain && !isReal(change));
    const paths = new Set(ignored.map(({ path }) => path));
    this.#ignoredPaths.remember(live, patch.body, paths);
    return withoutChanges(plan, paths);
  }

  async #applyOnServer(request: ApplyRequest, live: KubeObject | null): Promise<Applied> {
    const { manifest, options } = request;
    const sent = [manifest, options.fieldManager];
    if (live && this.#appliedOnServer.recall(live, () => sent)) {
      return { outcome: "unchanged", object: live, warnings: [] };
    }
    let object = await request.applyOnServer(live);
    if (!options.dryRun) {
      const managedFields = inheritClientSideFields(
        object,
        options.fieldManager,
        options.annotation,
      );
      if (managedFields) {
        const body = { metadata: { managedFields } } as JsonObject;
        await request.patch(object, { type: "merge", body, carriesMergedLists: true });
        object = await request.applyOnServer(object);
      }
      this.#appliedOnServer.remember(object, sent, true);
    }
    return { outcome: outcomeOf(live, object, options), object, warnings: [] };
  }
}

/** An Applier for the cluster that `client` talks to. */
export function createApplier(client: ApplyClient): Applier {
  return new ClusterApplier(client);
}
