/** A kubeconfig's `cluster`, under the file's own field names. Paths are absolute. */
export interface ClusterConfig {
  readonly server: string;
  readonly "certificate-authority"?: string;
  readonly "certificate-authority-data"?: string;
  readonly "insecure-skip-tls-verify"?: boolean;
  readonly "tls-server-name"?: string;
  readonly "proxy-url"?: string;
  readonly extensions?: readonly { readonly name: string; readonly extension: unknown }[];
}

/** A credential plugin. */
export interface ExecConfig {
  readonly apiVersion: string;
  readonly command: string;
  readonly args?: readonly string[];
  readonly env?: readonly { readonly name: string; readonly value: string }[];
  readonly installHint?: string;
  readonly provideClusterInfo?: boolean;
  readonly interactiveMode?: "Never" | "IfAvailable" | "Always";
}

/** A kubeconfig's `user`, under the file's own field names. Paths are absolute. */
export interface UserConfig {
  readonly token?: string;
  readonly tokenFile?: string;
  readonly username?: string;
  readonly password?: string;
  readonly "client-certificate"?: string;
  readonly "client-certificate-data"?: string;
  readonly "client-key"?: string;
  readonly "client-key-data"?: string;
  readonly exec?: ExecConfig;
  readonly "auth-provider"?: { readonly name: string; readonly config?: unknown };
  readonly as?: string;
  readonly "as-uid"?: string;
  readonly "as-groups"?: readonly string[];
  readonly "as-user-extra"?: Readonly<Record<string, readonly string[]>>;
}

/** One context of a kubeconfig, with its cluster and user looked up. */
export interface KubeContext {
  readonly name: string;
  readonly namespace: string;
  readonly cluster: ClusterConfig;
  readonly user: UserConfig;
}

/** A cluster and credentials held in memory. Certificates and keys are PEM text. */
export interface Connection {
  readonly server: string;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly token?: string;
  readonly tlsServerName?: string;
  readonly insecureSkipTlsVerify?: boolean;
  readonly proxyUrl?: string;
  readonly namespace?: string;
}

/** The same connection as a kubeconfig spells it. */
export function contextOf(connection: Connection): KubeContext {
  const base64 = (pem?: string) => pem && Buffer.from(pem).toString("base64");
  return {
    name: "default",
    namespace: connection.namespace || "default",
    cluster: {
      server: connection.server,
      "certificate-authority-data": base64(connection.ca),
      "insecure-skip-tls-verify": connection.insecureSkipTlsVerify,
      "tls-server-name": connection.tlsServerName,
      "proxy-url": connection.proxyUrl,
    },
    user: {
      token: connection.token,
      "client-certificate-data": base64(connection.cert),
      "client-key-data": base64(connection.key),
    },
  };
}

/** The text of a kubeconfig file that holds this one connection. */
export function toKubeconfig(connection: Connection, name = "default"): string {
  const { cluster, user, namespace } = contextOf(connection);
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  };
  return `${JSON.stringify(config, undefined, 2)}\n`;
}
