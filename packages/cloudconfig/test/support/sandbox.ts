import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:net";
import { run } from "../../../../tooling/e2e/tools.ts";

export const SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin";
// Nothing of the user's environment gets in, proxies and AWS settings least of all.
const env = { PATH: SYSTEM_PATH, AWS_EC2_METADATA_DISABLED: "true" };

/** New network, mount and PID namespaces. All that runs in them ends with them, or with this process. */
export class Sandbox implements AsyncDisposable {
  readonly #holder: ChildProcess;

  private constructor(holder: ChildProcess) {
    this.#holder = holder;
  }

  static async start(): Promise<Sandbox> {
    const script = "mount -t tmpfs tmpfs /run && ip link set lo up && echo ready && read -r _";
    const holder = spawn(
      "unshare",
      ["-nmpf", "--mount-proc", "--kill-child", "bash", "-c", script],
      { env },
    );
    let problem = "";
    holder.stderr.on("data", (chunk) => (problem += chunk));
    await new Promise((resolve, reject) => {
      holder.stdout.once("data", resolve);
      holder
        .once("error", reject)
        .once("close", () => reject(new Error(`no namespaces: ${problem}`)));
    });
    return new Sandbox(holder);
  }

  get pid(): string {
    return String(this.#holder.pid);
  }

  #enter(command: string[]): string[] {
    return ["-t", this.pid, "-n", "-m", `--pid=/proc/${this.pid}/ns/pid_for_children`, ...command];
  }

  /** Runs a command to its end. A failure's message holds what it printed. */
  async exec(...command: string[]): Promise<string> {
    try {
      const { stdout, stderr } = await run("nsenter", this.#enter(command), { env });
      return stdout + stderr;
    } catch (error) {
      throw new Error(`${String(error)}\n${(error as { stdout?: string }).stdout?.slice(-2000)}`);
    }
  }

  /** Starts a command, and gives a function for the end of its output. */
  background(...command: string[]): () => string {
    const child = spawn("nsenter", this.#enter(command), { env });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => (log = (log + chunk).slice(-3000)));
    }
    return () => log;
  }

  /** Runs `ip` on this network, where it can name other sandboxes by their `pid`. */
  async ip(command: string): Promise<void> {
    await run("nsenter", ["-t", this.pid, "-n", "ip", ...command.split(" ")], { env });
  }

  /** Makes a server of this process listen on the sandbox's loopback. */
  async serve(server: Server, port: number): Promise<void> {
    const script = `const server = require("node:net").createServer()
      .listen(${port}, "127.0.0.1", () => process.send("", server, () => process.exit()))`;
    const child = spawn("nsenter", ["-t", this.pid, "-n", process.execPath, "-e", script], {
      env,
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const [[, socket]] = await Promise.all([once(child, "message"), once(child, "exit")]);
    (socket as Server).on("connection", (connection) => server.emit("connection", connection));
    this.#holder.once("exit", () => (socket as Server).close());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#holder.exitCode !== null) return;
    this.#holder.stdin?.end();
    await once(this.#holder, "exit");
  }
}
