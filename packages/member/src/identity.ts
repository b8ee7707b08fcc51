import { parseApiVersion, type KubeObject } from "@keelson/types";
import type { WorkResourceIdentifier } from "@keelson/types/fleet";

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
