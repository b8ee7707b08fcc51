import { fieldAt, jsonEqual, ownField, type KubeObject, type Unstructured } from "@keelson/types";
import { HookError } from "../errors.ts";
import type { Children } from "../form-factors/children.ts";
import { WORKLOAD_LABEL } from "../object.ts";

const IDENTITY = [
  "apiVersion",
  "kind",
  "metadata.name",
  "metadata.namespace",
  "metadata.ownerReferences",
];

function accept(key: string, desired: KubeObject, returned: Unstructured | undefined): KubeObject {
  if (!returned) throw new HookError(`children.${key} is missing from the reply`);
  for (const path of IDENTITY) {
    const keys = path.split(".");
    if (!jsonEqual(fieldAt(desired, keys), fieldAt(returned, keys))) {
      throw new HookError(`children.${key}.${path} was changed, which a hook may not do`);
    }
  }
  // A hook written in Go adds an empty status and a null creationTimestamp.
  const { status: _status, ...child } = returned;
  const { creationTimestamp: _created, labels, ...metadata } = returned.metadata;
  return { ...child, metadata: { ...metadata, labels: { ...labels, ...WORKLOAD_LABEL } } };
}

/** The children that a hook returned, provided that they are still the objects it was given. */
export function acceptChildren(desired: Children, returned: Children): Children {
  return Object.fromEntries(
    Object.entries(desired).map(([key, child]) => [
      key,
      accept(key, child, ownField(returned, key)),
    ]),
  );
}
