import type { CompletedWrite } from "@keelson/client";
import { qualifiedName, type AnyResource } from "@keelson/types";
import { MultiMap } from "../multi-map.ts";
import { Informer, type InformerEnvironment, type InformerListener } from "./informer.ts";
import { Selection, type CacheOptions } from "./selection.ts";

/** The informers of one cluster. Each is shared, and runs for as long as it has a listener. */
export class InformerPool {
  readonly #environment: InformerEnvironment;
  readonly #namespace: CacheOptions["namespace"];
  readonly #all = new Set<Informer>();
  readonly #bySelection = new MultiMap<Informer>();
  readonly #byKindAndNamespace = new MultiMap<Informer>();

  constructor(environment: InformerEnvironment, namespace: CacheOptions["namespace"]) {
    this.#environment = environment;
    this.#namespace = namespace;
  }

  /** One informer for each namespace. Add a listener at once, and give each back with `release`. */
  acquire(resource: AnyResource, options: CacheOptions): Informer[] {
    return Selection.each(resource, options, this.#namespace).map((item) =>
      this.#informerFor(item),
    );
  }

  #informerFor(selection: Selection): Informer {
    for (const informer of this.#bySelection.get(selection.id)) {
      if (informer.selection.transform === selection.transform) return informer;
    }
    const informer = new Informer(selection, this.#environment);
    this.#file("add", informer);
    return informer;
  }

  release(informer: Informer, listener: InformerListener): void {
    informer.listeners.delete(listener);
    if (informer.listeners.size > 0) return;
    informer.stop();
    this.#file("delete", informer);
  }

  recordWrite(write: CompletedWrite): void {
    const { namespace } = write.object?.metadata ?? write.target;
    const kind = qualifiedName(write.resource);
    for (const scope of namespace ? ["", namespace] : [""]) {
      for (const informer of this.#byKindAndNamespace.get(`${kind}/${scope}`)) {
        const { resource, query } = informer.selection;
        const hasSameShape = query.metadataOnly || resource.version === write.resource.version;
        if (hasSameShape) informer.recordWrite(write);
      }
    }
  }

  refresh(): void {
    for (const informer of this.#all) informer.refresh();
  }

  stop(): void {
    for (const informer of this.#all) informer.stop();
  }

  #file(action: "add" | "delete", informer: Informer): void {
    const { id, resource, query } = informer.selection;
    this.#all[action](informer);
    this.#bySelection[action](id, informer);
    this.#byKindAndNamespace[action](
      `${qualifiedName(resource)}/${query.namespace ?? ""}`,
      informer,
    );
  }
}
