import { createHash } from "node:crypto";
import { canonicalJson, parseApiVersion, type KubeObject } from "@keelson/types";
import type { WorkResourceIdentifier } from "@keelson/types/fleet";

/** `apps/Deployment`, or `/Service` in the core group. */
export function groupKindOf({ apiVersion, kind }: KubeObject): string {
  return `${parseApiVersion(apiVersion).group}/${kind}`;
}

/** Names a manifest as Work status does. */
export function identifierOf(manifest: KubeObject, ordinal = 0): WorkResourceIdentifier {
  const { name, namespace } = manifest.metadata ?? {};
  return { ordinal, ...parseApiVersion(manifest.apiVersion), kind: manifest.kind, namespace, name };
}

/** Tells objects apart. It leaves the version out, since all versions show the same object. */
export function objectKey(identifier: WorkResourceIdentifier): string {
  const { group = "", kind, namespace = "", name } = identifier;
  return `${group}/${kind}/${namespace}/${name}`;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("hex");
}
