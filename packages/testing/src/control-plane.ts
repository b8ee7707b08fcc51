import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  connectWith,
  toKubeconfig,
  type Client,
  type Connection,
  type Target,
} from "@keelson/client";
import { fieldAt, type AnyResource, type ObjectOf, type ObjectRef } from "@keelson/types";
import { Namespace, ServiceAccount } from "@keelson/types/builtin";
import { startApiServer, type ApiServer } from "./api-server.ts";
import { findBinary } from "./binaries.ts";
import { createCertificateAuthority, type CertificateAuthority } from "./certificates.ts";
import { ClusterControllers } from "./cluster-controllers.ts";
import { compactEtcd, flagsForEtcd, startEtcd } from "./etcd.ts";
import { install, type Installable } from "./install.ts";
import { requestCounts, writeCount, type RequestCount } from "./request-counts.ts";
import { Sandbox, type RunningProgram } from "./sandbox.ts";
import { simulateNodes } from "./simulated-nodes.ts";
import { waitFor, waitForGone, type WaitOptions } from "./wait.ts";

const CATCH_UP_AFTER_MS = 1500;

/** Options of `startControlPlane`. */
export interface ControlPlaneOptions {
  /** Delete the children of deleted owners, and the contents of deleted namespaces. */
  readonly garbageCollection?: boolean;
  /** How many nodes to simulate. It also turns on garbage collection and the workload controllers. */
  readonly nodes?: number;
  /** More flags for kube-apiserver. */
  readonly apiServerFlags?: readonly string[];
  /** A folder of binaries, searched before `KUBEBUILDER_ASSETS` and `PATH`. */
  readonly assets?: string;
}

/** A real etcd and kube-apiserver on loopback. */
export class ControlPlane implements AsyncDisposable {
  /** An administrator's client. */
  readonly client: Client;
  /** An administrator's credentials. */
  readonly connection: Connection;
  /** The path of a kubeconfig with the same. */
  readonly kubeconfig: string;
  /** Signs the server's certificate. The server accepts the client certificates that it issues. */
  readonly authority: CertificateAuthority;
  readonly #sandbox: Sandbox;
  readonly #server: ApiServer;
  readonly #assets: string | undefined;
  readonly #stopping = new AbortController();
  #controllers: ClusterControllers | undefined;
  #kubeconfigs = 0;

  private constructor(
    sandbox: Sandbox,
    server: ApiServer,
    authority: CertificateAuthority,
    assets?: string,
  ) {
    this.#sandbox = sandbox;
    this.#server = server;
    this.#assets = assets;
    this.authority = authority;
    this.connection = server.connection;
    this.client = this.#connect(server.connection);
    this.kubeconfig = this.writeKubeconfig(server.connection);
  }

  static async start(this: void, options: ControlPlaneOptions = {}): Promise<ControlPlane> {
    const { assets, nodes = 0, apiServerFlags = [] } = options;
    const binary = findBinary("kube-apiserver", assets);
    const etcd = findBinary("etcd", assets);
    const flags = [...(await flagsForEtcd(etcd)), ...apiServerFlags];
    const sandbox = new Sandbox();
    try {
      await startEtcd(sandbox, etcd);
      const authority = await createCertificateAuthority();
      const server = await startApiServer(sandbox, { binary, authority, flags });
      const plane = new ControlPlane(sandbox, server, authority, assets);
      if (options.garbageCollection || nodes > 0) {
        const run = (chosen: string[]) => plane.startControllerManager(chosen);
        plane.#controllers = new ClusterControllers(run, { workloads: nodes > 0 });
      }
      if (nodes > 0) await simulateNodes(plane.client, nodes, plane.#stopping.signal);
      return plane;
    } catch (error) {
      await sandbox.remove();
      throw error;
    }
  }

  /** The process id of kube-apiserver. */
  get pid(): number {
    return this.#server.pid;
  }

  /** Applies CRDs, and waits until their kinds are served. */
  async install(...crds: readonly Installable[]): Promise<void> {
    const added = await Promise.all(crds.map((crd) => install(this.client, crd)));
    if (added.includes(true)) this.#controllers?.kindAdded();
  }

  /** Waits until the object exists and `predicate` holds. A timeout shows the last state seen. */
  waitFor<R extends AnyResource>(
    resource: R,
    target: Target,
    predicate?: (object: ObjectOf<R>) => unknown,
    options?: WaitOptions,
  ): Promise<ObjectOf<R>> {
    return waitFor(this.client, resource, target, predicate, options);
  }

  /** Waits until the object, or the one with the target's `uid`, no longer exists. */
  async waitForGone(resource: AnyResource, target: Target, options?: WaitOptions): Promise<void> {
    // It fails only if the plane stops meanwhile, which the wait reports.
    const catchUp = () => void this.#controllers?.catchUp().catch(() => {});
    const timer = setTimeout(catchUp, CATCH_UP_AFTER_MS);
    await waitForGone(this.client, resource, target, options).finally(() => clearTimeout(timer));
  }

  /** Runs kubectl as the administrator, and resolves to what it printed. */
  async kubectl(...args: readonly string[]): Promise<string> {
    const own = [
      `--kubeconfig=${this.kubeconfig}`,
      `--cache-dir=${join(this.#sandbox.folder, "kubectl")}`,
    ];
    const binary = findBinary("kubectl", this.#assets);
    return (await promisify(execFile)(binary, [...own, ...args], { maxBuffer: Infinity })).stdout;
  }

  /** The requests that the API server has answered since it last started, its own included. */
  requestCounts(): Promise<RequestCount[]> {
    return requestCounts(this.client);
  }

  /** How many of those were writes, dry runs and failures too. By default all but those to Leases. */
  writeCount(filter?: (series: RequestCount) => boolean): Promise<number> {
    return writeCount(this.client, filter);
  }

  /** Credentials of a service account, which is created if it is missing. It has no roles. */
  async connectionFor(serviceAccount: string | ObjectRef): Promise<Connection> {
    const { name, namespace = "default" } =
      typeof serviceAccount === "string" ? { name: serviceAccount } : serviceAccount;
    const metadata = { name, namespace };
    await this.client.apply(ServiceAccount, { metadata }, { fieldManager: "keelson-testing" });
    const request = {
      apiVersion: "authentication.k8s.io/v1",
      kind: "TokenRequest",
      metadata,
      spec: { expirationSeconds: 86_400 },
    };
    const reply = await this.client.create(ServiceAccount, request, { subresource: "token" });
    return { ...this.connection, namespace, token: fieldAt(reply, ["status", "token"]) as string };
  }

  /** A client with `connectionFor`'s credentials. It is closed with the plane. */
  async clientFor(serviceAccount: string | ObjectRef): Promise<Client> {
    return this.#connect(await this.connectionFor(serviceAccount));
  }

  /** Writes a kubeconfig that is removed with the plane, and returns its path. */
  writeKubeconfig(connection: Connection): string {
    return this.#sandbox.write(`kubeconfig-${++this.#kubeconfigs}`, toKubeconfig(connection));
  }

  /** Starts a kube-controller-manager with your flags, and does not wait for it. */
  startControllerManager(flags: readonly string[]): RunningProgram {
    const own = [`--kubeconfig=${this.kubeconfig}`, "--leader-elect=false", "--secure-port=0"];
    return this.#sandbox.run(findBinary("kube-controller-manager", this.#assets), [
      ...own,
      ...flags,
    ]);
  }

  /** Kills kube-apiserver and starts it again, with the same address and data. */
  restart(): Promise<void> {
    return this.#server.restart();
  }

  /** Discards etcd's history. The API server's watch cache keeps its own until `restart`. */
  async compact(): Promise<void> {
    const { resourceVersion } = await this.client.list(Namespace, {
      fieldSelector: "metadata.name=default",
    });
    await compactEtcd(this.#sandbox, resourceVersion);
  }

  /** Ends every process and removes all data. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#sandbox.remove();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  #connect(connection: Connection): Client {
    const client = connectWith(connection);
    this.#stopping.signal.addEventListener("abort", () => void client.close());
    return client;
  }
}

/** Starts a control plane, and resolves when it is ready. It never outlives this process. */
export const startControlPlane: (options?: ControlPlaneOptions) => Promise<ControlPlane> =
  ControlPlane.start;
