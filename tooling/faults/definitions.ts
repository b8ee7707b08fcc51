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
  // A server that is killed while it establishes a CRD takes that up again only when the CRD changes.
  let attempts = 0;
  const install = () => {
    const metadata = { name, annotations: { "example.com/attempt": `${++attempts}` } };
    return plane.install({ apiVersion, kind: live.kind, metadata, spec });
  };
  await eventually(install, { timeoutMs: 180_000 });
}
