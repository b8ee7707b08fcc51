import type { KubeObject } from "@keelson/types";
import type { EnvVar, Volume } from "@keelson/types/builtin";
import { RenderError } from "../errors.ts";
import type { AddedVariable, FieldVariable, VolumeRule } from "../registration/resource.ts";
import { valueAt } from "./fields.ts";

/** Turns a name or key, as a rule writes it, into the real one. */
type Resolve = (written: string | undefined) => string;

/** For rules that state their names and keys. */
export const literally: Resolve = (written) => written ?? "";

/** For the rule on the field `rulePath`, whose names and keys are paths into the instance. */
export function asPathsInto(instance: KubeObject, rulePath: string): Resolve {
  return (path) => {
    if (!path) throw new RenderError(`the registration's rule for ${rulePath} lacks a name`);
    const value = valueAt(instance, path) ?? undefined;
    if (value && typeof value === "string") return value;
    const cause =
      value === undefined ? "is missing" : value === "" ? "is empty" : "is not a string";
    throw new RenderError(`${path} ${cause}, and the registration's rule for ${rulePath} needs it`);
  };
}

type KeySources = Pick<NonNullable<FieldVariable["default"]>, "configMap" | "secret">;

/** A reference to a key of a ConfigMap or else a Secret, if the rule has either. */
export function keyReference(
  { configMap, secret }: KeySources,
  resolve: Resolve,
): EnvVar["valueFrom"] {
  const selector = configMap ?? secret;
  if (!selector) return undefined;
  const reference = { ...selector, name: resolve(selector.name), key: resolve(selector.key) };
  return configMap ? { configMapKeyRef: reference } : { secretKeyRef: reference };
}

/** What an added variable leaves for the kubelet to look up, if anything. */
export function kubeletSource({ valueFrom = {} }: AddedVariable): EnvVar["valueFrom"] {
  const fieldRef = valueFrom.field ?? valueFrom.fieldRef;
  return keyReference(valueFrom, literally) ?? (fieldRef && { fieldRef });
}

/** The pod's volume for a rule. */
export function volumeOf({ name = "", mountFrom = {} }: VolumeRule, resolve: Resolve): Volume {
  const { configMapPath: configMap, secretPath: secret } = mountFrom;
  const items = () =>
    (configMap ?? secret)?.items?.map((item) => ({ ...item, key: resolve(item.key) }));
  if (configMap) {
    return { name, configMap: { ...configMap, name: resolve(configMap.name), items: items() } };
  }
  if (secret) {
    return { name, secret: { ...secret, secretName: resolve(secret.secretName), items: items() } };
  }
  throw new RenderError(
    `the registration's volume ${name} needs mountFrom.configMapPath or mountFrom.secretPath`,
  );
}
