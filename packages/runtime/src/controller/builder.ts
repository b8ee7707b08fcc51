import type { AnyResource, KubeObject, ObjectOf } from "@keelson/types";
import { createManager, type ManagerOptions } from "../manager/manager.ts";
import type { Context, Manager } from "../reconcile/context.ts";
import type {
  ControllerDefinition,
  ControllerOptions,
  Finalize,
  Permission,
  Routing,
  Source,
  SourceOptions,
} from "./definition.ts";

/** A controller, ready to be run by a manager. It holds no state, so it can be run many times. */
export interface Controller extends ControllerDefinition {
  /** Runs this controller in a manager of its own. */
  start(options: Omit<ManagerOptions, "controllers">): Promise<Manager>;
}

type Draft = Omit<ControllerDefinition, "reconcile">;

/** Declares what a controller of objects `T` touches. Each call returns a new builder. */
export class ControllerBuilder<T extends KubeObject> {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** A kind that the controller makes children of. A change to a child wakes its owner. */
  owns<R extends AnyResource>(resource: R, options: SourceOptions<ObjectOf<R>> = {}) {
    return this.#withSource({ role: "owns", resource, options });
  }

  /** Another kind whose changes concern the controller's objects. */
  watches<R extends AnyResource>(
    resource: R,
    options: SourceOptions<ObjectOf<R>> & Routing<ObjectOf<R>, T>,
  ) {
    return this.#withSource({ role: "watches", resource, options });
  }

  /** A kind that is cached, but wakes nothing. */
  reads<R extends AnyResource>(resource: R, options: SourceOptions<ObjectOf<R>> = {}) {
    return this.#withSource({ role: "reads", resource, options });
  }

  /** A right that `rbacFor` cannot derive: for `client` calls and for `follow`. */
  may(
    resource: Permission["resource"],
    verbs: Permission["verbs"],
    scope?: Pick<Permission, "subresource" | "namespace">,
  ) {
    return this.#with({ permissions: [...this.#draft.permissions, { resource, verbs, ...scope }] });
  }

  /** Obeys the reconcile policy. The kind's status needs `conditions`. */
  governed() {
    return this.#with({ isGoverned: true });
  }

  /**
   * Holds each object with a finalizer, from before its first reconcile until `finalize` succeeds.
   * Objects for which `when` is false lose the finalizer without a call.
   */
  finalize(name: string, finalize: Finalize<T>, { when }: { when?: (object: T) => boolean } = {}) {
    if (!name.includes("/")) {
      throw new TypeError(`the finalizer "${name}" needs a domain, as in example.com/${name}`);
    }
    const finalizer = { name, finalize, when } as unknown as Draft["finalizers"][number];
    return this.#with({ finalizers: [...this.#draft.finalizers, finalizer] });
  }

  /** Runs when a queued object is not in the cache. With a `shardKey`, any replica may run it. */
  onGone(onGone: NonNullable<Draft["onGone"]>) {
    return this.#with({ onGone });
  }

  /** Runs when an object is gone, or is another replica's: the time to drop what is kept for it. */
  onForget(onForget: NonNullable<Draft["onForget"]>) {
    return this.#with({ onForget });
  }

  /** Runs once the controller has stopped. */
  onStop(onStop: NonNullable<Draft["onStop"]>) {
    return this.#with({ onStop });
  }

  /** Brings one object's world in line with it. It is not called for objects being deleted. */
  reconcile(reconcile: (object: T, context: Context<T>) => Promise<void> | void): Controller {
    const built: Controller = {
      ...this.#draft,
      reconcile: reconcile as unknown as ControllerDefinition["reconcile"],
      async start(options) {
        const manager = createManager({ ...options, controllers: [built] });
        await manager.start();
        return manager;
      },
    };
    return built;
  }

  #with(changes: Partial<Draft>): ControllerBuilder<T> {
    return new ControllerBuilder({ ...this.#draft, ...changes });
  }

  #withSource(source: Source): ControllerBuilder<T> {
    return this.#with({ sources: [...this.#draft.sources, source] });
  }
}

/** Starts a controller's declaration. The name shows in logs, metrics and events. */
export function controller(name: string, options: ControllerOptions = {}) {
  return {
    /** The kind to reconcile. Any change wakes an object, but its own status write does not. */
    for<R extends AnyResource>(resource: R, source: SourceOptions<ObjectOf<R>> = {}) {
      return new ControllerBuilder<ObjectOf<R>>({
        name,
        options,
        sources: [{ role: "for", resource, options: source }],
        permissions: [],
        finalizers: [],
        isGoverned: false,
      });
    },
  };
}
