import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { eventually, type ControlPlane } from "@keelson/testing";
import { BINARY, watchOver } from "../e2e/keelson.ts";
import { PLACEMENT_NAMES } from "./objects.ts";

const RECONNECT_MS = 1000;

/** Runs `keelson dashboard`, and passes on all that it would show in a browser. */
export async function readDashboard(hub: ControlPlane, show: (text: string) => void) {
  const args = [BINARY, "dashboard", "--port=0", `--kubeconfig=${hub.kubeconfig}`];
  const daemon = watchOver(process.execPath, args);
  const url = await eventually(() => /http:\/\/[\w.]+:\d+/.exec(daemon.log())?.[0] ?? false);
  const stopping = new AbortController();
  const { signal } = stopping;

  async function followEvents(): Promise<void> {
    const { body } = await fetch(`${url}/api/events`, { signal });
    let previous = "";
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      show(previous + text); // a value can be split between two pieces
      previous = text;
    }
  }
  void (async () => {
    while (!signal.aborted) await followEvents().catch(() => sleep(RECONNECT_MS));
  })();

  return {
    /** Opens the page of each placement. */
    async browse(): Promise<void> {
      try {
        for (const name of PLACEMENT_NAMES)
          show(await (await fetch(`${url}/api/placement?key=${name}`, { signal })).text());
      } catch (error) {
        if (signal.aborted) return;
        throw new Error(`${inspect(error)}\nIts log ends:\n${daemon.log().slice(-3000)}`);
      }
    },
    async [Symbol.asyncDispose](): Promise<void> {
      stopping.abort();
      await daemon.stop("SIGKILL");
    },
  };
}
