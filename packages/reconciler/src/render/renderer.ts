import { fieldAt, keyOf } from "@keelson/types";
import { RenderError } from "../errors.ts";
import type { WorkloadObject } from "../object.ts";
import { destination, type AddedVariable, type CRDRegistration } from "../registration/resource.ts";
import type { RenderSettings } from "./settings.ts";
import { resolveAddress, type Lookups } from "./address.ts";
import { fieldsToRender, rulesOf, type Field } from "./fields.ts";
import { asPathsInto, keyReference, kubeletSource, literally, volumeOf } from "./sources.ts";
import { derivedName, textOf } from "./values.ts";

/** Turns an instance's spec into variables and volumes. */
export interface ObjectRenderer {
  /** Adds them to `object`. A `RenderError` is not retried until something changes. */
  render(object: WorkloadObject, lookups: Lookups): Promise<void>;
}

async function addedValue(rule: AddedVariable, settings: RenderSettings, lookups: Lookups) {
  if (rule.value !== undefined) return { value: rule.value };
  const valueFrom = kubeletSource(rule);
  if (valueFrom) return { valueFrom };
  if (!rule.valueFromControllerConfigMap) return undefined;

  const { name = "", key, optional } = rule.valueFromControllerConfigMap;
  const ref = { name, namespace: settings.controllerNamespace };
  const configMap = await lookups.configMap(ref);
  const value = fieldAt(configMap, ["data", key]);
  if (typeof value === "string") return { value };
  if (optional) return undefined;
  const cause = configMap ? `has no key ${key}` : "was not found";
  throw new RenderError(`the variable ${rule.name}: ConfigMap ${keyOf(ref)} ${cause}`);
}

function addressAt(
  { path, value }: Field,
  namespace: string | undefined,
  { allowCrossNamespaceRefs, clusterDomain }: RenderSettings,
  lookups: Lookups,
): Promise<string> {
  const { data, error } = destination.safeParse(value);
  if (!data) {
    const [issue] = error.issues;
    throw new RenderError(`${[path, ...(issue?.path ?? [])].join(".")}: ${issue?.message}`);
  }
  const other = data.ref?.namespace;
  if (other && other !== namespace && !allowCrossNamespaceRefs) {
    throw new RenderError(
      `${path}.ref.namespace is ${other}, but an instance may name only its own namespace unless Keelson runs with --allow-cross-namespace-refs`,
    );
  }
  return resolveAddress(data, { field: path, namespace, clusterDomain, lookups });
}

/** The renderer that follows a registration's `parameterConfiguration`. */
export function createRenderer(
  registration: CRDRegistration,
  settings: RenderSettings,
): ObjectRenderer {
  const { add, global } = registration.spec.workload.parameterConfiguration ?? {};
  const rules = rulesOf(registration);

  async function renderField(field: Field, object: WorkloadObject, lookups: Lookups) {
    const { path, keys, value, rule: { variable, volume } = {} } = field;
    const fromInstance = asPathsInto(object.asKubeObject(), path);
    if (volume && value !== undefined) {
      object.addVolume(volumeOf(volume, fromInstance), volume.mountPath ?? "");
      return;
    }

    const name = variable?.name || derivedName(keys, global?.defaultPrefix);
    if (!name) throw new RenderError(`${path} gives a variable without a name`);
    const origin = { derivedName: !variable?.name, instanceValue: value !== undefined };
    const { configMapPath, secretPath, builtInFunc } = variable?.valueFrom ?? {};
    let source;
    if (value === undefined) {
      const { value: literal, ...selectors } = variable?.default ?? {};
      source =
        literal === undefined
          ? { valueFrom: keyReference(selectors, literally) }
          : { value: literal };
    } else if (configMapPath ?? secretPath) {
      const selectors = { configMap: configMapPath, secret: secretPath };
      source = { valueFrom: keyReference(selectors, fromInstance) };
    } else if (builtInFunc) {
      source = { value: await addressAt(field, object.metadata.namespace, settings, lookups) };
    } else {
      source = { value: textOf(value) };
    }
    object.addEnvVar(path, { name, ...source }, origin);
  }

  return {
    async render(object, lookups) {
      for (const rule of add?.toEnv ?? []) {
        const { name = "" } = rule;
        const source = await addedValue(rule, settings, lookups);
        if (source) object.addEnvVar(`$added.${name}`, { name, ...source });
      }
      for (const rule of add?.toVolume ?? []) {
        object.addVolume(volumeOf(rule, literally), rule.mountPath ?? "");
      }
      const spec = fieldAt(object.asKubeObject(), ["spec"]) ?? {};
      for (const field of fieldsToRender(spec, rules)) await renderField(field, object, lookups);
    },
  };
}
