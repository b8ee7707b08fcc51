import { compareBytewise } from "@keelson/types";
import type { EnvVar, Volume, VolumeMount } from "@keelson/types/builtin";
import { escapeExpansion } from "./values.ts";

/** Where a variable's parts come from. */
export interface EnvVarOrigin {
  /** The name was made from a field's path, so it gives way to one that was written out. */
  readonly derivedName?: boolean;
  /** The value is the instance's, so the kubelet must not expand `$(NAME)` in it. */
  readonly instanceValue?: boolean;
}

type Variable = EnvVarOrigin & { readonly path: string; readonly variable: EnvVar };

const sortedValues = <T>(byName: ReadonlyMap<string, T>) =>
  [...byName].sort(([a], [b]) => compareBytewise(a, b)).map(([, value]) => value);

const unlessEmpty = <T>(items: T[]) => (items.length > 0 ? items : undefined);

/** Collects the variables and volumes that one instance gives. */
export class ObjectRender {
  readonly #byPath = new Map<string, EnvVar>();
  readonly #variables = new Map<string, Variable>();
  readonly #volumes = new Map<string, { volume: Volume; mountPath: string }>();
  /** One sentence for each variable or volume that another of its name displaced. */
  readonly warnings: string[] = [];

  /** Adds the variable that the field at `path` gives. */
  addEnvVar(path: string, variable: EnvVar, origin: EnvVarOrigin = {}): void {
    this.#byPath.set(path, variable);
    const added = { ...origin, path, variable };
    const earlier = this.#variables.get(variable.name);
    const winner = earlier && added.derivedName && !earlier.derivedName ? earlier : added;
    this.#variables.set(variable.name, winner);
    if (earlier) {
      this.warnings.push(
        `${earlier.path} and ${path} both give the variable ${variable.name}; ${winner.path} is used`,
      );
    }
  }

  /** The variable that the field at `path` gave, before any escaping. */
  getEnvVarAtPath(path: string): EnvVar | undefined {
    return this.#byPath.get(path);
  }

  /** Adds a volume to the pod, and mounts it in the container. */
  addVolume(volume: Volume, mountPath: string): void {
    if (this.#volumes.has(volume.name)) {
      this.warnings.push(
        `two rules give the volume ${volume.name}; the one at ${mountPath} is used`,
      );
    }
    this.#volumes.set(volume.name, { volume, mountPath });
  }

  /** The container's share of what was added, sorted by name. */
  asContainerOptions(): { env?: EnvVar[]; volumeMounts?: VolumeMount[] } {
    const env = sortedValues(this.#variables).map(({ variable, instanceValue }) => {
      const { name, value, valueFrom } = variable;
      if (valueFrom) return { name, valueFrom };
      // The server stores no empty value, so writing one would look like drift for ever.
      return value ? { name, value: instanceValue ? escapeExpansion(value) : value } : { name };
    });
    const mounts = sortedValues(this.#volumes).map(({ volume: { name }, mountPath }) => ({
      name,
      mountPath,
    }));
    return { env: unlessEmpty(env), volumeMounts: unlessEmpty(mounts) };
  }

  /** The pod's share of what was added, sorted by name. */
  asPodOptions(): { volumes?: Volume[] } {
    return { volumes: unlessEmpty(sortedValues(this.#volumes).map(({ volume }) => volume)) };
  }
}
