// The user's writes. Each is repeated until it has gone through, since servers restart.
import { isAlreadyExists, isNotFound, type Client, type Target } from "@keelson/client";
import { eventually } from "@keelson/testing";
import type { AnyResource } from "@keelson/types";

const ignoring = (test: (error: unknown) => boolean) => (error: unknown) => {
  if (!test(error)) throw error;
};

export async function create(client: Client, kind: AnyResource, manifest: object): Promise<void> {
  await eventually(() => client.create(kind, manifest as never).catch(ignoring(isAlreadyExists)));
}

export async function patch(client: Client, kind: AnyResource, target: Target, change: object) {
  // A server that has only just started may not know a custom kind yet.
  const mayBeMissing = (error: unknown) => isNotFound(error) && !kind.group.includes(".");
  await eventually(() => client.patch(kind, target, change).catch(ignoring(mayBeMissing)));
}

export async function remove(client: Client, ...request: Parameters<Client["delete"]>) {
  await eventually(() => client.delete(...request).then(() => true));
}
