import { decisionFor, type PolicyDecision } from "@keelson/reconcile-policy";
import type { KubeObject } from "@keelson/types";
import type { Claim } from "../election/coordinator.ts";
import type { QueueItem } from "../queue.ts";
import { Children } from "./children.ts";
import type { Context, EventWriter } from "./context.ts";
import { Run, type RunHost } from "./run.ts";
import { PendingStatus } from "./status.ts";

const UNGOVERNED = decisionFor("manage");

/** A run for an object that exists. */
export class ObjectRun extends Run implements Context {
  readonly object: KubeObject;
  readonly status: PendingStatus;
  #policy: PolicyDecision | undefined;
  #family: Children | undefined;

  constructor(
    host: RunHost,
    item: QueueItem,
    claim: Claim,
    signal: AbortSignal,
    object: KubeObject,
  ) {
    super(host, item, claim, signal);
    this.object = object;
    this.status = new PendingStatus(this, object);
  }

  /** Throws while the policy cannot be known, so that nothing is changed on a guess. */
  get policy(): PolicyDecision {
    const { definition, services, sources } = this.host;
    if (!definition.isGoverned) return UNGOVERNED;
    const { namespace = "" } = this.ref;
    this.#policy ??= services.policies.resolve(this.object, sources.namespaces?.get(namespace));
    if (!this.#policy)
      throw new Error(`waiting to read the reconcile policy of Namespace ${namespace}`);
    return this.#policy;
  }

  get family(): Children {
    return (this.#family ??= new Children(this, this.object, this.policy));
  }

  get heldBack(): string[] {
    return this.family.heldBack;
  }

  get events(): EventWriter {
    const writer = (type: "Normal" | "Warning") => (reason: string, note: string) => {
      const { services, cluster, definition } = this.host;
      const event = { type, reason, note, regarding: this.object, controller: definition.name };
      services.events.record(cluster.client, event);
    };
    return { normal: writer("Normal"), warning: writer("Warning") };
  }

  readonly apply: Context["apply"] = (resource, manifest, options) =>
    this.family.apply(resource, manifest, options);

  readonly create: Context["create"] = (resource, manifest) =>
    this.family.create(resource, manifest);

  readonly children: Context["children"] = (resource) => this.family.list(resource);

  readonly prune: Context["prune"] = (resource) => this.family.prune(resource);
}
