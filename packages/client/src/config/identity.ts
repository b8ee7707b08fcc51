import { readFile } from "node:fs/promises";
import type { KubeConfig } from "@kubernetes/client-node";
import { fieldAt, messageOf } from "@keelson/types";
import { ConfigError } from "../errors.ts";
import type { KubeContext } from "./context.ts";
import { runExecPlugin, type PluginCredential } from "./exec-plugin.ts";

/** The certificates and token of a context at this moment. */
export interface Identity {
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly token?: string;
}

/** Reads an identity from wherever it is kept. */
export interface IdentitySource {
  read(): Promise<Identity>;
  /** When what was last read ends, in milliseconds since 1970. */
  readonly expiresAt: number;
  /** Drops what a plugin handed out, after the server refused it. */
  forget(): void;
}

async function readText(path: string): Promise<string> {
  return readFile(path, "utf8").catch((cause: unknown) => {
    throw new ConfigError(`cannot read credentials: ${messageOf(cause)}`, { cause });
  });
}

async function readPem(base64?: string, path?: string): Promise<string | undefined> {
  if (base64) return Buffer.from(base64, "base64").toString();
  return path ? readText(path) : undefined;
}

/** client-node knows the legacy auth providers. It is heavy, so only they load it. */
async function providerConfig({ cluster, user }: KubeContext): Promise<KubeConfig> {
  const { KubeConfig } = await import("@kubernetes/client-node/dist/config.js");
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    { name: "cluster", server: cluster.server, skipTLSVerify: false },
    { name: "user", authProvider: user["auth-provider"] },
  );
  return config;
}

async function providedToken(config: KubeConfig): Promise<string | undefined> {
  const options: { headers: Record<string, string> } = { headers: {} };
  await config.applyToHTTPSOptions(options);
  return options.headers.Authorization?.replace(/^Bearer /, "");
}

/** The source for a context. `custom` is a user's `KubeConfig`, which may hold own authenticators. */
export function identitySource(context: KubeContext, custom?: KubeConfig): IdentitySource {
  const { cluster, user } = context;
  // This is how client-node spells a token file.
  const providerFile = fieldAt(user, ["auth-provider", "config", "tokenFile"]);
  const tokenFile = typeof providerFile === "string" ? providerFile : user.tokenFile;
  let provider = custom;
  let issued: PluginCredential | undefined;
  const expiry = () => Date.parse(issued?.expirationTimestamp ?? "") || Infinity;
  return {
    get expiresAt() {
      return expiry();
    },
    forget: () => (issued = undefined),
    async read() {
      const ca = await readPem(
        cluster["certificate-authority-data"],
        cluster["certificate-authority"],
      );
      const cert = await readPem(user["client-certificate-data"], user["client-certificate"]);
      const key = await readPem(user["client-key-data"], user["client-key"]);
      const token = tokenFile ? await readText(tokenFile) : user.token;
      if (token) return { ca, cert, key, token: token.trim() };
      if (user.exec && !cert) {
        if (!issued || expiry() <= Date.now()) issued = await runExecPlugin(user.exec, cluster, ca);
        return {
          ca,
          token: issued.token,
          cert: issued.clientCertificateData,
          key: issued.clientKeyData,
        };
      }
      if (user["auth-provider"]) provider ??= await providerConfig(context);
      return {
        ca,
        cert,
        key,
        token: provider && !user.exec ? await providedToken(provider) : undefined,
      };
    },
  };
}
