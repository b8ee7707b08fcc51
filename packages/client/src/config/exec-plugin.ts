import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fieldAt, messageOf } from "@keelson/types";
import { ConfigError } from "../errors.ts";
import type { ClusterConfig, ExecConfig } from "./context.ts";

// Long enough for a person to finish a login in the browser.
const TIMEOUT_MS = 5 * 60_000;

/** What a plugin hands out. */
export interface PluginCredential {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

function clusterInfo(cluster: ClusterConfig, ca: string | undefined) {
  const { extensions, "certificate-authority": _path, ...shared } = cluster;
  return {
    ...shared,
    "certificate-authority-data": ca && Buffer.from(ca).toString("base64"),
    config: extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
  };
}

function parseCredential(output: string): PluginCredential | undefined {
  try {
    return fieldAt(JSON.parse(output), ["status"]) as PluginCredential | undefined;
  } catch {
    return undefined; // the parser's message would quote the output
  }
}

/** Runs a credential plugin once. What it writes to stderr reaches the user. */
export async function runExecPlugin(
  exec: ExecConfig,
  cluster: ClusterConfig,
  ca: string | undefined,
): Promise<PluginCredential> {
  const failure = (problem: string) =>
    new ConfigError(`the credential plugin ${exec.command} ${problem}`.trim());
  const interactive = exec.interactiveMode !== "Never" && process.stdin.isTTY === true;
  if (exec.interactiveMode === "Always" && !interactive) throw failure("needs a terminal");
  const info = {
    apiVersion: exec.apiVersion,
    kind: "ExecCredential",
    spec: { interactive, cluster: exec.provideClusterInfo ? clusterInfo(cluster, ca) : undefined },
  };
  const { spawn } = await import("node:child_process");
  const child = spawn(exec.command, exec.args ?? [], {
    stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"],
    signal: AbortSignal.timeout(TIMEOUT_MS),
    env: {
      ...process.env,
      ...Object.fromEntries(exec.env?.map(({ name, value }) => [name, value]) ?? []),
      KUBERNETES_EXEC_INFO: JSON.stringify(info),
    },
  });
  const [output] = await Promise.all([text(child.stdout), once(child, "close")]).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") throw failure(`is not installed. ${exec.installHint ?? ""}`);
      throw failure(error.code === "ABORT_ERR" ? "timed out" : `failed: ${messageOf(error)}`);
    },
  );
  if (child.exitCode !== 0) throw failure(`ended with ${child.exitCode ?? child.signalCode}`);
  const credential = parseCredential(output);
  if (!credential?.token && !(credential?.clientCertificateData && credential.clientKeyData)) {
    throw failure("printed no ExecCredential with a token or a certificate");
  }
  return credential;
}
