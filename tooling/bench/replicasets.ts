// What `converge` and `cache` share: the four controllers, and the objects that they work on.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { mapConcurrently } from "@keelson/runtime";
import type { ControlPlane } from "@keelson/testing";
import { ReplicaSet, type PodSpec } from "@keelson/types/builtin";

interface Contender extends AsyncDisposable {
  readonly pid: number | undefined;
}

const onNode =
  (file: string) =>
  (plane: ControlPlane): Contender => {
    const env = {
      ...process.env,
      KUBECONFIG: plane.kubeconfig,
      CONNECTION: JSON.stringify(plane.connection),
      LOG_LEVEL: "warn",
    };
    const child = spawn(process.execPath, [join(import.meta.dirname, file)], {
      env,
      stdio: "inherit",
    });
    const exited = once(child, "exit");
    return {
      pid: child.pid,
      [Symbol.asyncDispose]: async () => {
        child.kill("SIGKILL");
        await exited;
      },
    };
  };

export const contenders = {
  keelson: onNode("replicaset-controller.ts"),
  bare: onNode("peers/bare-replicaset.ts"),
  go: (plane: ControlPlane): Contender =>
    plane.startControllerManager([
      "--controllers=replicaset",
      "--kube-api-qps=5000",
      "--kube-api-burst=10000",
      "--concurrent-replicaset-syncs=32",
    ]),
  clientNode: onNode("peers/client-node-replicaset.ts"),
};

export type Launch = (typeof contenders)[keyof typeof contenders];

/** Calls `job` with 0 to `count` - 1, 32 at a time. */
export async function repeat(
  count: number,
  job: (index: number) => Promise<unknown>,
): Promise<void> {
  // Results are dropped, or tens of thousands of replies would stay in memory.
  const run = (index: number) => job(index).then(() => undefined);
  await mapConcurrently(Array.from({ length: count }).keys(), run, { stopOnError: true });
}

export const podSpec = (app: string, variables: number): PodSpec => ({
  containers: [
    {
      name: "main",
      image: `example.com/${app}:1.0`,
      ports: [{ name: "http", containerPort: 8080 }],
      env: Array.from({ length: variables }, (_, index) => ({
        name: `SETTING_${index}`,
        value: `value-${index}-of-${app}`,
      })),
      resources: { requests: { cpu: "100m", memory: "128Mi" }, limits: { memory: "256Mi" } },
      readinessProbe: { httpGet: { path: "/ready", port: "http" } },
    },
  ],
});

/** Creates ReplicaSets that want one Pod each, and returns where a watch can take up from. */
export async function createReplicaSets(
  { client }: ControlPlane,
  namespace: string,
  count: number,
): Promise<string> {
  await repeat(count, (index) => {
    const labels = { app: `app-${index}` };
    const template = { metadata: { labels }, spec: podSpec(labels.app, 3) };
    const spec = { replicas: 1, selector: { matchLabels: labels }, template };
    return client.create(ReplicaSet, { metadata: { name: labels.app, namespace }, spec });
  });
  return (await client.list(ReplicaSet, { namespace, fieldSelector: "metadata.name=app-0" }))
    .resourceVersion;
}

/** Resolves once that many ReplicaSets have reported their Pod. */
export async function untilConverged(
  { client }: ControlPlane,
  from: string,
  count: number,
): Promise<void> {
  const converged = new Set<string>();
  const signal = AbortSignal.timeout(30 * 60_000);
  // A busy server ends watches early, so this one is resumed.
  for (let resourceVersion = from; ;) {
    for await (const { object } of client.watch(ReplicaSet, { resourceVersion, signal })) {
      resourceVersion = object.metadata.resourceVersion ?? resourceVersion;
      if (object.status?.replicas === 1 && converged.add(object.metadata.name).size === count)
        return;
    }
  }
}
