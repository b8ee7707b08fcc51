import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { parseManifests } from "@keelson/apply/manifests";
import type { ControlPlane } from "@keelson/testing";
import type { CustomResourceDefinition } from "@keelson/types";

export const BINARY = join(import.meta.dirname, "../../apps/operator/dist/keelson.js");

/** Runs the built binary to its end. It rejects with `code`, `stdout` and `stderr` if that fails. */
export async function keelson(...args: readonly string[]): Promise<string> {
  const options = { maxBuffer: Infinity };
  return (await promisify(execFile)(process.execPath, [BINARY, ...args], options)).stdout;
}

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  await using server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** A `keelson run` or `keelson agent` process. */
export interface Daemon extends AsyncDisposable {
  readonly pid: number | undefined;
  /** Everything that it has printed. */
  log(): string;
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
}

/** Starts the built binary without listening on any port. `KEELSON_LOG=1` shows what it prints. */
export function startDaemon(...args: readonly string[]): Daemon {
  const noPorts = ["--metrics-bind-address=0", "--health-probe-bind-address=0"];
  return watchOver(process.execPath, [BINARY, ...args, ...noPorts]);
}

/** Starts a program that ends with this process at the latest, and keeps what it prints. */
export function watchOver(program: string, args: readonly string[], env = process.env): Daemon {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      log += text;
      if (process.env.KEELSON_LOG) process.stderr.write(text);
    });
  }
  const kill = () => void child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = once(child, "close").finally(() => process.off("exit", kill));
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    await ended;
  };
  return { pid: child.pid, log: () => log, stop, [Symbol.asyncDispose]: () => stop() };
}

/** Installs what `keelson crds` prints for these controller groups. */
export async function installCrds(plane: ControlPlane, controllers: string): Promise<void> {
  const manifests = parseManifests(await keelson("crds", "--controllers", controllers), "crds");
  await plane.install(...manifests.map(({ object }) => object as CustomResourceDefinition));
}

/** Gives a kubeconfig with the rights that `keelson install` grants the operator, and no more. */
export async function asInstalled(plane: ControlPlane, controllers: string) {
  const list = await keelson("install", "--controllers", controllers, "--dry-run", "-o", "json");
  for (const { object } of parseManifests(list, "install")) {
    if (/Namespace|ServiceAccount|Role/.test(object.kind))
      await plane.client.apply(await plane.client.resolve(object), object);
  }
  const account = await plane.connectionFor({ name: "keelson", namespace: "keelson-system" });
  return { kubeconfig: plane.writeKubeconfig(account) };
}

/** Starts the operator without a Lease, so that a killed one can be replaced at once. */
export function startOperator(
  plane: Pick<ControlPlane, "kubeconfig">,
  controllers: string,
  ...flags: readonly string[]
): Daemon {
  const own = ["--kubeconfig", plane.kubeconfig, "--controllers", controllers, "--no-leader-elect"];
  return startDaemon("run", ...own, ...flags);
}
