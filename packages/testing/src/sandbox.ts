import { spawn, type ChildProcess, type ChildProcessByStdio } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Writable } from "node:stream";

// Each line lists the running processes. The pipe closes however this process ends, SIGKILL
// included, which no exit handler could cover.
const REAPER = `
while read -r line; do pids=$line; done
[ -z "$pids" ] || kill -9 $pids
rm -rf "$1" || { sleep 1; rm -rf "$1"; }`;

/** A program that a control plane started. */
export interface RunningProgram extends AsyncDisposable {
  readonly pid: number;
  /** Aborts when the program ends, with an error that holds the end of its log. */
  readonly exited: AbortSignal;
  /** Resolves to that error if it ends without having been stopped. */
  readonly crashed: Promise<Error>;
  /** Everything that it has printed. */
  log(): string;
  /** Kills it, and waits until it has gone. */
  stop(): Promise<void>;
}

async function whenEnded(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.ref();
  await new Promise((resolve) => child.once("exit", resolve));
}

/**
 * A temporary folder and the programs that run in it. They do not keep this process alive, and
 * none of them outlives it.
 */
export class Sandbox {
  readonly folder = mkdtempSync(join(tmpdir(), "keelson-plane-"));
  readonly #running = new Set<RunningProgram>();
  readonly #reaper: ChildProcessByStdio<Writable, null, null>;
  #started = 0;

  constructor() {
    // Detached, so that Ctrl-C does not end it before it has done its job.
    this.#reaper = spawn("/bin/sh", ["-c", REAPER, "keelson-reaper", this.folder], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    this.#reaper.unref();
    (this.#reaper.stdin as Socket).unref().on("error", () => {});
  }

  /** Writes a private file, and returns its path. */
  write(name: string, text: string): string {
    const path = join(this.folder, name);
    writeFileSync(path, text, { mode: 0o600 });
    return path;
  }

  run(command: string, args: readonly string[]): RunningProgram {
    if (this.#reaper.stdin.writableEnded) throw new Error("the control plane has been stopped");
    const name = basename(command);
    const logPath = join(this.folder, `${++this.#started}-${name}.log`);
    const output = openSync(logPath, "w");
    const child = spawn(command, args, {
      cwd: this.folder,
      stdio: ["ignore", output, output],
      detached: true,
    });
    closeSync(output);
    child.on("error", () => {}); // a failed start shows as a missing pid
    if (child.pid === undefined) throw new Error(`cannot run ${command}`);
    child.unref();

    const exited = new AbortController();
    const crash = Promise.withResolvers<Error>();
    const stop = () => {
      child.kill("SIGKILL");
      return whenEnded(child);
    };
    const log = () => readFileSync(logPath, "utf8");
    const program = {
      pid: child.pid,
      exited: exited.signal,
      crashed: crash.promise,
      log,
      stop,
      [Symbol.asyncDispose]: stop,
    };
    child.once("exit", (code, signal) => {
      this.#running.delete(program);
      this.#tellReaper();
      const ending = child.killed
        ? "was stopped"
        : `ended with ${code ?? signal}:\n${log().slice(-2000)}`;
      const error = new Error(`${name} ${ending}`);
      exited.abort(error);
      if (!child.killed) crash.resolve(error);
    });
    this.#running.add(program);
    this.#tellReaper();
    return program;
  }

  async remove(): Promise<void> {
    await Promise.all([...this.#running].map((program) => program.stop()));
    this.#reaper.stdin.end();
    await whenEnded(this.#reaper);
  }

  #tellReaper(): void {
    this.#reaper.stdin.write(`${[...this.#running].map(({ pid }) => pid).join(" ")}\n`);
  }
}
