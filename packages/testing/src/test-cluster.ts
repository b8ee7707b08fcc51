import type { Client, Target } from "@keelson/client";
import { Namespace } from "@keelson/types/builtin";
import type { ControlPlane } from "./control-plane.ts";

/** A controller, as far as a test needs to know. */
export interface Startable<Running extends { stop(): Promise<void> } = { stop(): Promise<void> }> {
  start(options: { client: Client; namespace: string }): Promise<Running>;
}

/** A client whose default namespace is new and the test's own, with helpers for tests. */
export interface TestCluster
  extends
    Omit<Client, "close" | typeof Symbol.asyncDispose>,
    Pick<ControlPlane, "install" | "waitFor" | "waitForGone" | "kubectl"> {
  /** The plain client. What it has under way is aborted after the test. */
  readonly client: Client;
  /** The path of a kubeconfig whose default namespace is the test's. */
  readonly kubeconfig: string;
  readonly plane: ControlPlane;
  /** Starts controllers for the test's namespace. They stop after the test, or when you say. */
  run(...controllers: readonly Startable[]): Promise<AsyncDisposable & { stop(): Promise<void> }>;
  /** How many writes the controllers from `run` have sent, refused ones too. */
  controllerWrites(): number;
}

const CLIENT_METHODS = [
  "get",
  "find",
  "list",
  "pages",
  "watch",
  "watchLines",
  "create",
  "replace",
  "patch",
  "apply",
  "delete",
  "discover",
  "resolve",
  "getJson",
  "request",
  "with",
] as const;

/** Makes a namespace on the plane, and gives the function that ends what a test started there. */
export async function openTestCluster(
  plane: ControlPlane,
): Promise<{ cluster: TestCluster; close: () => Promise<void> }> {
  const created = await plane.client.create(Namespace, { metadata: { generateName: "test-" } });
  const namespace = created.metadata.name;
  const finished = new AbortController();
  const client = plane.client.with({ namespace, signal: finished.signal });
  const inNamespace = (target: Target) =>
    typeof target === "string"
      ? { name: target, namespace }
      : { ...target, namespace: target.namespace ?? namespace };
  const methods = Object.fromEntries(
    CLIENT_METHODS.map((name) => [name, client[name].bind(client)]),
  );

  let writes = 0;
  const counted = client.with({ beforeWrite: () => writes++ });
  const running = new Set<{ stop(): Promise<void> }>();
  const stopAll = async (some: Iterable<{ stop(): Promise<void> }>) => {
    await Promise.all([...some].filter((one) => running.delete(one)).map((one) => one.stop()));
  };

  const cluster: TestCluster = {
    ...(methods as Pick<Client, (typeof CLIENT_METHODS)[number]>),
    server: client.server,
    namespace,
    client,
    plane,
    kubeconfig: plane.writeKubeconfig({ ...plane.connection, namespace }),
    install: (...crds) => plane.install(...crds),
    kubectl: (...args) => plane.kubectl(`--kubeconfig=${cluster.kubeconfig}`, ...args),
    waitFor: (resource, target, predicate, options) =>
      plane.waitFor(resource, inNamespace(target), predicate, {
        signal: finished.signal,
        ...options,
      }),
    waitForGone: (resource, target, options) =>
      plane.waitForGone(resource, inNamespace(target), { signal: finished.signal, ...options }),
    controllerWrites: () => writes,
    async run(...controllers) {
      const started = await Promise.all(
        controllers.map(async (controller) => {
          const one = await controller.start({ client: counted, namespace });
          running.add(one);
          return one;
        }),
      );
      const stop = () => stopAll(started);
      return { stop, [Symbol.asyncDispose]: stop };
    },
  };
  return { cluster, close: () => stopAll(running).finally(() => finished.abort()) };
}
