import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium, type Browser } from "playwright-core";
import { BINARY } from "./keelson.ts";

/** The path of Chromium, which is installed on first use where that is possible. */
export async function findChromium(): Promise<string> {
  const script = join(import.meta.dirname, "../toolchain/chromium.sh");
  return (await promisify(execFile)(script)).stdout.trim();
}

export function startBrowser(executablePath: string): Promise<Browser> {
  // The browser resolves no name, so it cannot call home.
  const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", loopbackOnly],
  });
}

/** Runs `keelson dashboard`, on a free port unless the flags name one. */
export async function startDashboard(kubeconfig: string, ...flags: readonly string[]) {
  const args = [BINARY, "dashboard", "--kubeconfig", kubeconfig, "--port=0", ...flags];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  const stop = async () => {
    child.kill();
    await ended;
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url)
      return {
        url,
        pid: child.pid,
        exitCode: () => child.exitCode,
        stop,
        [Symbol.asyncDispose]: stop,
      };
  }
  throw new Error("keelson dashboard ended before it listened");
}
