import type { JsonObject } from "@keelson/types";
import type { PodSpec } from "@keelson/types/builtin";
import { CONTAINER_NAME } from "../object.ts";

/** The parts of a pod that come from rendering. Sidecars and their volumes are someone else's. */
export function podFieldsWrittenByScoby(pod: PodSpec | undefined): JsonObject {
  const { env, volumeMounts } = pod?.containers.find(({ name }) => name === CONTAINER_NAME) ?? {};
  const mounted = new Set(volumeMounts?.map(({ name }) => name));
  const volumes = pod?.volumes?.filter(({ name }) => mounted.has(name));
  return withoutServerDefaults({
    containers: [{ name: CONTAINER_NAME, env, volumeMounts }],
    volumes,
  });
}

// Claiming a default would remove it, and the server would put it back: a change that is none.
function withoutServerDefaults(fields: object): JsonObject {
  const isDefault = (key: string, value: unknown) =>
    (key === "apiVersion" && value === "v1") || (key === "defaultMode" && value === 0o644);
  const text = JSON.stringify(fields, (key, value: unknown) =>
    isDefault(key, value) ? undefined : value,
  );
  return JSON.parse(text) as JsonObject;
}
