import { isForbidden, isInvalid, isNotFound } from "@keelson/client";
import {
  jsonEqual,
  messageOf,
  withCondition,
  type Condition,
  type ConditionUpdate,
  type JsonObject,
  type KubeObject,
} from "@keelson/types";
import type { EventWriter, StatusWriter } from "./context.ts";
import type { Run } from "./run.ts";

const statusOf = (object: KubeObject) => (object as { status?: JsonObject }).status ?? {};

/** The one place where a controller's status is written. */
export class PendingStatus implements StatusWriter {
  current: JsonObject;
  readonly #run: Run & { readonly events: EventWriter };
  readonly #generation: number | undefined;
  /** The state whose status `current` started from. */
  #base: KubeObject;
  #flushed: JsonObject;

  constructor(run: Run & { readonly events: EventWriter }, object: KubeObject) {
    this.#run = run;
    this.#base = object;
    this.#generation = object.metadata.generation;
    this.current = this.#flushed = statusOf(object);
  }

  get #conditions(): readonly Condition[] {
    return (this.current.conditions ?? []) as readonly Condition[];
  }

  set(fields: JsonObject): void {
    this.current = { ...this.current, ...fields };
  }

  replace(status: JsonObject): void {
    this.current = status;
  }

  condition(condition: ConditionUpdate): void {
    const update = { observedGeneration: this.#generation, ...condition };
    this.set({ conditions: withCondition(this.#conditions, update) });
  }

  removeCondition(type: string): void {
    const conditions = this.#conditions.filter((condition) => condition.type !== type);
    if (conditions.length < this.#conditions.length) this.set({ conditions });
  }

  ready(reason = "Reconciled", message = ""): void {
    this.condition({ type: "Ready", status: "True", reason, message });
  }

  notReady(reason: string, message: string): void {
    this.condition({ type: "Ready", status: "False", reason, message });
  }

  async flush(): Promise<void> {
    const { current } = this;
    if (current === this.#flushed) return;
    const { host, key } = this.#run;
    if (host.definition.sources[0].options.metadataOnly) {
      throw new TypeError("status cannot be written for a kind that is cached as metadataOnly");
    }
    const { pruneStatus } = host.definition.options;
    const status = pruneStatus ? pruneStatus(current, this.#base) : current;
    if (!status || jsonEqual(status, statusOf(this.#base))) return;

    // A newer version saves a conflict, provided that nobody else has changed the status.
    const latest = host.sources.primary.get(key);
    const canRebase =
      latest &&
      latest.metadata.uid === this.#base.metadata.uid &&
      jsonEqual(statusOf(latest), statusOf(this.#base));
    const body = { ...(canRebase ? latest : this.#base), status };
    try {
      // PUT, because roles often grant `update` on status but not `patch`.
      const { metadata } = await this.#run.statusClient.replace(
        host.sources.primary.resource,
        body,
        {
          subresource: "status",
        },
      );
      this.#base = { ...body, metadata };
      // A write that changed nothing is answered with the version of somebody else's edit.
      if (this.#base.metadata.resourceVersion !== body.metadata.resourceVersion)
        host.echoes.wrote(key, this.#base);
    } catch (error) {
      if (isInvalid(error) || isForbidden(error))
        this.#run.events.warning("StatusRefused", messageOf(error));
      if (!isNotFound(error)) throw error;
      const { resource } = host.sources.primary;
      if (
        latest &&
        (await this.#run.statusClient.find(resource, latest.metadata))?.metadata.uid ===
          latest.metadata.uid
      ) {
        throw new TypeError(`${resource.kind} has no status subresource`, { cause: error });
      }
    }
    this.#flushed = current;
  }
}
