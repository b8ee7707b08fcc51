import { setTimeout as delay } from "node:timers/promises";
import { applyStages, createApplier, type Applier, type ApplyOptions } from "@keelson/apply";
import { readManifests, type SourcedManifest } from "@keelson/apply/manifests";
import { ApiError, isNotFound, UnknownKindError, type Client } from "@keelson/client";
import {
  CustomResourceDefinition,
  fieldAt,
  matchesSelector,
  parseApiVersion,
  parseSelector,
  type Resource,
  type Unstructured,
} from "@keelson/types";
import pMap from "p-map";
import { connectTo } from "../../cluster-flags.ts";
import type { InputFlags } from "./flags.ts";
import { Listing } from "./listing.ts";
import { nameOf, Report } from "./report.ts";

const CONCURRENCY = 32;
const RETRY_MS = 100;
const NEW_KIND_WAIT_MS = 30_000;
const NEW_SCHEMA_WAIT_MS = 1000;

/** One object of the input, with all that it takes to apply it. */
export interface Job {
  readonly index: number;
  readonly object: Unstructured;
  readonly resource: Resource;
  readonly applier: Applier;
  readonly options: ApplyOptions;
  warn(this: void, warning: string): void;
}

/** What a command does with each object. Both give the text to print. */
export interface Task {
  run(job: Job): Promise<string>;
  /** For dry runs: the object's Namespace or CRD is in the input, and not yet in the cluster. */
  readonly assumeNew?: ((job: Pick<Job, "index" | "object">) => string) | undefined;
}

type Entry = SourcedManifest & { readonly index: number };

async function selectManifests({ filename, recursive, selector }: InputFlags) {
  const labels = parseSelector(selector ?? "");
  const all = await readManifests(filename, { recursive, allowUnnamed: true });
  const selected = all.filter(({ object }) => matchesSelector(labels, object.metadata.labels));
  if (selected.length === 0) throw new Error(`no object matches the selector ${selector}`);
  return selected.map((manifest, index) => ({ ...manifest, index }));
}

/** What other objects may need of this one: `Namespace shop`, or a CRD's `example.com Website`. */
function provisionOf(object: Unstructured): string | undefined {
  if (object.kind === "Namespace") return `Namespace ${object.metadata.name}`;
  if (object.kind !== CustomResourceDefinition.kind) return undefined;
  return [fieldAt(object, ["spec", "group"]), fieldAt(object, ["spec", "names", "kind"])]
    .map(String)
    .join(" ");
}

class Batch {
  readonly #flags: InputFlags;
  readonly #task: Task;
  readonly #report: Report;
  readonly #client: Client;
  readonly #applier: Applier;
  readonly #options: ApplyOptions;
  /** When each Namespace and CRD of the input went through. */
  readonly #providedAt = new Map<string, number>();

  constructor(client: Client, flags: InputFlags, task: Task, report: Report) {
    const { serverSide, forceConflicts: force, overwrite } = flags;
    // kubectl's own names, so that the two tools own the same fields.
    const fieldManager =
      flags.fieldManager ?? (serverSide ? "kubectl" : "kubectl-client-side-apply");
    this.#options = { serverSide, force, overwrite, fieldManager };
    this.#client = client.with({ onWarning: (warning) => report.warn(warning) });
    this.#applier = createApplier(this.#client);
    this.#flags = flags;
    this.#task = task;
    this.#report = report;
  }

  async runStage(stage: readonly Entry[]): Promise<void> {
    const objects = this.#flags.serverSide ? [] : stage.map(({ object }) => object);
    const listing = new Listing(this.#client, objects);
    await pMap(stage, (entry) => this.#process(entry, listing), { concurrency: CONCURRENCY });
  }

  async #process({ object, source, index }: Entry, listing: Listing): Promise<void> {
    try {
      this.#report.succeed(index, await this.#runWhenServed(object, index, listing));
      const provision = provisionOf(object);
      if (provision) this.#providedAt.set(provision, Date.now());
    } catch (error) {
      this.#report.fail(index, `${source}: ${nameOf(object)}`, error);
    }
  }

  async #runWhenServed(object: Unstructured, index: number, listing: Listing): Promise<string> {
    const { assumeNew } = this.#task;
    const definedAt = this.#providedAt.get(
      `${parseApiVersion(object.apiVersion).group} ${object.kind}`,
    );
    const namespace = object.metadata.namespace || this.#client.namespace;
    for (;;) {
      try {
        return await this.#run(object, index, listing);
      } catch (error) {
        const lacksKind = error instanceof UnknownKindError && definedAt !== undefined;
        const lacksNamespace = isNotFound(error) && this.#providedAt.has(`Namespace ${namespace}`);
        if (assumeNew && (lacksKind || lacksNamespace)) return assumeNew({ object, index });
        // The server takes a moment to serve a new CRD, or to validate by a changed one.
        const waitMs = lacksKind
          ? NEW_KIND_WAIT_MS
          : error instanceof ApiError
            ? NEW_SCHEMA_WAIT_MS
            : 0;
        if (assumeNew || Date.now() >= (definedAt ?? 0) + waitMs) throw error;
        await delay(RETRY_MS);
      }
    }
  }

  async #run(object: Unstructured, index: number, listing: Listing): Promise<string> {
    const resource = await this.#client.resolve(object);
    const [given, own] = [this.#flags.namespace, object.metadata.namespace];
    if (resource.namespaced && given && own && given !== own) {
      throw new Error(`metadata.namespace is "${own}", but --namespace is "${given}"`);
    }
    const warn = (warning: string) => this.#report.warn(`${nameOf(object)}: ${warning}`);
    const run = (options: ApplyOptions) =>
      this.#task.run({ index, object, resource, applier: this.#applier, options, warn });
    const live = await listing.find(resource, object);
    if (live === undefined) return run(this.#options);
    // The list grows old during a long run, so a write that rests on it must find it still true.
    return run({ ...this.#options, live, ifUnchanged: true }).catch((error: unknown) => {
      if (error instanceof ApiError && [404, 409].includes(error.code)) return run(this.#options);
      throw error;
    });
  }
}

/** Reads all the input, then runs the task on each object. Resolves to whether none failed. */
export async function runBatch(flags: InputFlags, task: Task): Promise<boolean> {
  if (flags.forceConflicts && !flags.serverSide) {
    throw new Error("--force-conflicts only works with --server-side");
  }
  if (flags.serverSide && !flags.overwrite) {
    throw new Error(
      "--overwrite=false does not work with --server-side, which has its own conflicts",
    );
  }
  const manifests = await selectManifests(flags);
  await using client = await connectTo(flags);
  const report = new Report(manifests.length);
  try {
    // An unreachable cluster is one error, not one for each object.
    await client.discover();
    const batch = new Batch(client, flags, task, report);
    for (const stage of applyStages(manifests, client.namespace)) await batch.runStage(stage);
    return !report.hasFailed;
  } finally {
    report.close();
  }
}
