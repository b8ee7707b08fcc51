import { eventually } from "@keelson/testing";
import { BINARY, freePort, watchOver, type Daemon } from "../e2e/keelson.ts";
import { holdingsIn, PROBE_FLAG, type Holdings } from "./probe.ts";

/** A `keelson run` or `keelson agent` that can be stopped and started, as a Pod is. */
export class Replica implements AsyncDisposable {
  readonly #args: readonly string[];
  readonly #lives: Daemon[] = [];
  #current: Daemon | undefined;
  #binary = BINARY;
  #port = 0;

  constructor(...args: readonly string[]) {
    this.#args = args;
  }

  /** Absent while it is stopped. */
  get pid(): number | undefined {
    return this.#current?.pid;
  }

  /** All that it has printed, in every life. */
  log(): string {
    return this.#lives.map((life) => life.log()).join("");
  }

  /** Its metrics page, or nothing if it does not answer. */
  async metrics(): Promise<string> {
    const signal = AbortSignal.timeout(2000);
    return fetch(`http://127.0.0.1:${this.#port}/metrics`, { signal })
      .then((response) => response.text())
      .catch(() => "");
  }

  async holdings(): Promise<Holdings> {
    const start = this.log().length;
    this.signal("SIGUSR2");
    return eventually(() => holdingsIn(this.log().slice(start)) ?? false);
  }

  async start(binary = BINARY): Promise<void> {
    this.#binary = binary;
    this.#port = await freePort();
    const ports = [
      `--metrics-bind-address=127.0.0.1:${this.#port}`,
      "--health-probe-bind-address=0",
    ];
    this.#current = watchOver(process.execPath, [
      PROBE_FLAG,
      binary,
      ...this.#args,
      ...ports,
      "--log-level=debug",
    ]);
    this.#lives.push(this.#current);
  }

  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const life = this.#current;
    this.#current = undefined;
    await life?.stop(signal);
  }

  /**
   * Starts it again if it has ended by itself, as a kubelet would. Giving up on a server that fails
   * or denies its very first requests is no crash. Otherwise this resolves to its last words.
   */
  async revive(): Promise<string | undefined> {
    if (!this.#current || this.signal(0)) return undefined;
    const log = this.#current.log().trim();
    this.#current = undefined;
    await this.start(this.#binary);
    // A server that has just started denies everything, and a denial at start-up is fatal by design.
    const wasDenied = !log.includes('"started"') && /\nerror: missing permission .*$/.test(log);
    const hasOnlyGivenUp = !log.includes("\n") || wasDenied;
    return hasOnlyGivenUp ? undefined : log.slice(-1000);
  }

  /** Tells whether there was a process to get it. */
  signal(signal: "SIGSTOP" | "SIGCONT" | "SIGUSR2" | 0): boolean {
    try {
      return this.pid !== undefined && process.kill(this.pid, signal);
    } catch {
      return false;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop("SIGKILL");
  }
}
