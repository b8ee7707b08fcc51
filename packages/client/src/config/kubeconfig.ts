import { readFile } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { KubeConfig } from "@kubernetes/client-node";
import { ConfigError } from "../errors.ts";
import type { KubeContext } from "./context.ts";
import { indexKubeconfig, readKubeconfig, type Kubeconfig } from "./kubeconfig-file.ts";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/** Chooses a cluster, as kubectl's flags of the same names do. */
export interface KubeconfigOptions {
  /**
   * A file, or client-node's `KubeConfig`. By default the files in `KUBECONFIG`, or else
   * `~/.kube/config`, or else the Pod's service account.
   */
  readonly kubeconfig?: string | KubeConfig;
  readonly context?: string;
  readonly namespace?: string;
}

/** The context of the Pod that this process runs in, if it does. */
export async function inClusterContext(folder = SERVICE_ACCOUNT): Promise<KubeContext | undefined> {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  if (!host || !port) return undefined;
  const namespace = await readFile(join(folder, "namespace"), "utf8").catch(() => "default");
  return {
    name: "in-cluster",
    namespace: namespace.trim(),
    cluster: {
      server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      "certificate-authority": join(folder, "ca.crt"),
    },
    user: { tokenFile: join(folder, "token") },
  };
}

function fromClientNode(config: KubeConfig): Kubeconfig {
  const document = JSON.parse(config.exportConfig()) as unknown;
  return indexKubeconfig(document, "the KubeConfig", ".");
}

/** As with kubectl, the first file to set a name or the current context wins. */
function selectContext(configs: readonly Kubeconfig[], chosen: string | undefined): KubeContext {
  const sources = configs.map(({ source }) => source).join(", ");
  const lookUp = <T>(
    what: string,
    key: string,
    table: (c: Kubeconfig) => ReadonlyMap<string, T>,
  ) => {
    const found = configs.map((config) => table(config).get(key)).find(Boolean);
    if (!found) throw new ConfigError(`there is no ${what} "${key}" in ${sources}`);
    return found;
  };
  const name = chosen || configs.find((config) => config.currentContext)?.currentContext;
  if (!name) throw new ConfigError(`no current-context is set in ${sources}: choose a context`);
  const { cluster = "", user, namespace } = lookUp("context", name, (config) => config.contexts);
  return {
    name,
    namespace: namespace || "default",
    cluster: lookUp("cluster", cluster, (config) => config.clusters),
    user: user ? lookUp("user", user, (config) => config.users) : {},
  };
}

async function findContext({ kubeconfig, context }: KubeconfigOptions): Promise<KubeContext> {
  if (typeof kubeconfig === "object") return selectContext([fromClientNode(kubeconfig)], context);
  const listed = kubeconfig
    ? [kubeconfig]
    : process.env.KUBECONFIG?.split(delimiter).filter(Boolean);
  const paths = listed?.length ? listed : [join(homedir(), ".kube", "config")];
  const configs = (await Promise.all(paths.map(readKubeconfig))).filter((config) => !!config);
  if (configs.some(({ contexts }) => contexts.size > 0)) return selectContext(configs, context);
  // Whoever names a file or a context means that cluster, never the one that the Pod runs in.
  const inCluster = listed?.length || context ? undefined : await inClusterContext();
  if (inCluster) return inCluster;
  const problem = configs.length > 0 ? "there is no context in" : "there is no kubeconfig at";
  throw new ConfigError(`${problem} ${paths.join(" or ")}`);
}

/** Finds the context that `connect` would use. It reads no credential file and runs no plugin. */
export async function loadKubeconfig(options: KubeconfigOptions = {}): Promise<KubeContext> {
  const context = await findContext(options);
  return { ...context, namespace: options.namespace || context.namespace };
}
