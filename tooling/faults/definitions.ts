import { eventually, type ControlPlane } from "@keelson/testing";
import { CustomResourceDefinition, qualifiedName, type AnyResource } from "@keelson/types";

/** Deletes a CRD, and with it every object of its kind. Then installs it again. */
export async function recreateDefinition(
  plane: ControlPlane,
  kind: AnyResource,
  meanwhile?: () => Promise<unknown>,
): Promise<void> {
  const { client } = plane;
  const name = qualifiedName(kind);
  const live = await eventually(() => client.get(CustomResourceDefinition, name));
  await eventually(() => client.delete(CustomResourceDefinition, name).then(() => true));
  await eventually(async () => !(await client.find(CustomResourceDefinition, name)), {
    timeoutMs: 180_000,
  });
  await meanwhile?.();
  const { apiVersion, spec } = live;
  await eventually(() => plane.install({ apiVersion, kind: live.kind, metadata: { name }, spec }));
}
