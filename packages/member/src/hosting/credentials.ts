import type { Connection } from "@keelson/client";
import type { Manifest } from "@keelson/types";
import type { Secret } from "@keelson/types/builtin";

/** The cluster that a Secret opens: a member (kept on the hub), or the hub (kept on a member). */
export type Remote = "member" | "hub";

/** No key names a file or a command, so whoever can write such a Secret cannot run anything. */
const KEYS = {
  server: "server",
  ca: "ca.crt",
  cert: "tls.crt",
  key: "tls.key",
  token: "token",
  tlsServerName: "tls-server-name",
  proxyUrl: "proxy-url",
  insecureSkipTlsVerify: "insecure-skip-tls-verify",
} as const;

export const secretType = (remote: Remote) => `keelson.dev/${remote}-credentials`;

export const secretName = (remote: Remote, member: string) => `${remote}-credentials-${member}`;

/** The member that a Secret of this name is for. */
export function memberOfSecret(remote: Remote, name: string): string | undefined {
  const prefix = secretName(remote, "");
  return name.startsWith(prefix) ? name.slice(prefix.length) : undefined;
}

export function credentialsSecret(
  remote: Remote,
  { name, namespace }: { name: string; namespace: string },
  connection: Connection,
): Manifest<Secret> {
  const data = Object.entries(KEYS).flatMap(([field, key]) => {
    const value = connection[field as keyof typeof KEYS];
    return value ? [[key, Buffer.from(String(value)).toString("base64")] as const] : [];
  });
  return {
    metadata: { name: secretName(remote, name), namespace },
    type: secretType(remote),
    data: Object.fromEntries(data),
  };
}

/** Throws if the Secret holds anything but a connection. The message quotes no value. */
export function connectionFrom({ data = {} }: Secret): Connection {
  const known: string[] = Object.values(KEYS);
  const stranger = Object.keys(data).find((key) => !known.includes(key));
  if (stranger) throw new Error(`the key ${stranger} is none of ${known.join(", ")}`);
  const read = (field: keyof typeof KEYS) =>
    Buffer.from(data[KEYS[field]] ?? "", "base64")
      .toString()
      .trim() || undefined;
  const server = read("server");
  if (!server) throw new Error("the key server is missing");
  return {
    server,
    ca: read("ca"),
    cert: read("cert"),
    key: read("key"),
    token: read("token"),
    tlsServerName: read("tlsServerName"),
    proxyUrl: read("proxyUrl"),
    insecureSkipTlsVerify: read("insecureSkipTlsVerify") === "true",
  };
}
