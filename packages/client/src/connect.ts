import type { KubeConfig } from "@kubernetes/client-node";
import type { Client } from "./api.ts";
import { createClient } from "./client.ts";
import { contextOf, type Connection, type KubeContext } from "./config/context.ts";
import { CredentialCache } from "./config/credentials.ts";
import { identitySource } from "./config/identity.ts";
import { loadKubeconfig, type KubeconfigOptions } from "./config/kubeconfig.ts";
import { ConfigError } from "./errors.ts";
import { proxyFor } from "./transport/proxy.ts";
import { Transport, type TransportOptions } from "./transport/transport.ts";

/** Options of `connect`. */
export interface ConnectOptions extends KubeconfigOptions, TransportOptions {}

function open(context: KubeContext, options: TransportOptions, custom?: KubeConfig): Client {
  const { cluster } = context;
  const url = URL.parse(cluster.server);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConfigError(`the server of context "${context.name}" is not an http or https URL`);
  }
  const endpoint = {
    url,
    proxy: proxyFor(url, cluster["proxy-url"]),
    tlsServerName: cluster["tls-server-name"],
    insecureSkipTlsVerify: cluster["insecure-skip-tls-verify"] === true,
  };
  const credentials = new CredentialCache(context, identitySource(context, custom));
  return createClient(new Transport(endpoint, credentials, options), context.namespace);
}

/** A client for the cluster that kubectl would use. It connects with its first request. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  const context = await loadKubeconfig(options);
  const { kubeconfig } = options;
  // Its authenticators answer for its current context, and for no other.
  const isCustom = typeof kubeconfig === "object" && kubeconfig.currentContext === context.name;
  return open(context, options, isCustom ? kubeconfig : undefined);
}

/** A client for credentials in memory. It never reads a file or runs a command. */
export function connectWith(connection: Connection, options: TransportOptions = {}): Client {
  return open(contextOf(connection), options);
}

/**
 * A context with its files read and its plugin run, to use elsewhere. It lasts only as long as
 * those credentials do, and it leaves out impersonation and passwords.
 */
export async function resolveConnection(context: KubeContext): Promise<Connection> {
  const { cluster, namespace } = context;
  return {
    ...(await identitySource(context).read()),
    server: cluster.server,
    tlsServerName: cluster["tls-server-name"],
    insecureSkipTlsVerify: cluster["insecure-skip-tls-verify"],
    proxyUrl: cluster["proxy-url"],
    namespace,
  };
}
