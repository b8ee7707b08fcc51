import type { Config } from "./config.ts";
import { NotReadyError } from "./errors.ts";
import { readFragments } from "./fragment-folder.ts";
import { withFragments, type SourcedFragment } from "./fragments.ts";
import type { SecretFile } from "./ignition.ts";
import { fragmentsIn, gatherInputs, type NodeInputs } from "./inputs.ts";
import type { Extension } from "./node/extensions.ts";
import { hostContents } from "./node/host.ts";
import { planConfig, type Owner, type PlannedConfig } from "./plan.ts";
import { checkDefaults, type Defaults } from "./settings.ts";
import { findStored, storedAs, type ConfigStore, type StoredConfig } from "./store.ts";

/** What one role adds to a config. */
interface RoleParts {
  readonly owner: Owner;
  readonly extension: Extension;
  readonly secrets: readonly SecretFile[];
  readonly fragments: readonly SourcedFragment[];
}

/** Makes the configs of one kind of object. Paths and templates both come from one plan. */
export abstract class CloudConfig<T> {
  protected readonly config: Config;
  readonly #defaults: Defaults;
  #sharedFragments?: SourcedFragment[];

  /** Throws an `InvalidInputError` if a field of the config is wrong. */
  constructor({ config }: { readonly config: Config }) {
    this.config = config;
    this.#defaults = checkDefaults(config);
  }

  protected abstract planRole(object: T): Promise<PlannedConfig[]>;

  /** The object's configs. Throws an `InvalidInputError`, or a `NotReadyError` to try later. */
  plan(object: T): Promise<PlannedConfig[]> {
    return this.#reportingWaits(this.planRole(object));
  }

  /** The S3 keys of the object's configs, in the order of `newTemplates`. */
  async newPaths(object: T): Promise<string[]> {
    return (await this.plan(object)).map(({ path }) => path);
  }

  /** The object's Ignition configs, freshly sealed, in the order of `newPaths`. */
  async newTemplates(object: T): Promise<string[]> {
    const plans = await this.plan(object);
    return this.#reportingWaits(Promise.all(plans.map((planned) => planned.render())));
  }

  /** Makes sure that the store holds a config. If it does already, nothing is sealed or written. */
  publish(planned: PlannedConfig, store: ConfigStore): Promise<StoredConfig> {
    return this.#reportingWaits(this.#publish(planned, store));
  }

  async #publish(planned: PlannedConfig, store: ConfigStore): Promise<StoredConfig> {
    const found = await findStored(planned, store);
    if (found) return found;
    const text = await planned.render();
    // Another writer was first, and its bytes are the ones to pin.
    if (!(await store.write(planned.path, text, planned.tags))) {
      const theirs = await findStored(planned, store);
      if (theirs) return theirs;
      throw new NotReadyError("UploadContended", `${store.urlOf(planned.path)} is being written`);
    }
    const stored = { ...storedAs(planned, store, text), written: true };
    this.config.event?.normal("Uploaded", `Stored ${stored.url}`);
    this.config.logger?.info({ url: stored.url }, "stored a config");
    return stored;
  }

  async #reportingWaits<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof NotReadyError) {
        this.config.event?.warning(error.reason, error.message);
        this.config.logger?.info({ reason: error.reason }, error.message);
      }
      throw error;
    }
  }

  protected async inputsFor(cluster: NodeInputs["cluster"], machine: NodeInputs["machine"]) {
    const { config } = this;
    this.#sharedFragments ??= config.ignitionPath ? await readFragments(config.ignitionPath) : [];
    return gatherInputs(cluster, machine, { config, defaults: this.#defaults });
  }

  protected assemble(inputs: NodeInputs, { owner, extension, ...role }: RoleParts): PlannedConfig {
    const { cluster, settings, images } = inputs;
    const { sections, secrets } = hostContents(settings, images);
    const files = [...(sections.storage?.files ?? []), ...extension.files()];
    const units = [...(sections.systemd?.units ?? []), ...extension.units()];
    const managed = {
      sections: { ...sections, storage: { ...sections.storage, files }, systemd: { units } },
      secrets: [...secrets, ...role.secrets],
    };
    const contents = withFragments(managed, [
      ...(this.#sharedFragments ?? []),
      ...fragmentsIn(cluster, "spec.fragments", cluster.spec.fragments),
      ...role.fragments,
    ]);
    return planConfig(contents, { inputs, owner, encrypter: this.config.encrypter });
  }
}
