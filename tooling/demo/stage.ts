import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { styleText } from "node:util";
import { startControlPlane, type ControlPlane } from "@keelson/testing";

const OPERATOR = join(import.meta.dirname, "../../apps/operator");

/** A variable of the user's, such as KEELSON_KUBECONFIG, could lead a command to a real cluster. */
const WITHOUT_SETTINGS = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(KEELSON|AWS)_/.test(name)),
);

/** With `--keep`, the user can apply a NodeCluster, and the operator must not find real credentials. */
const NO_AWS = {
  AWS_ACCESS_KEY_ID: "demo",
  AWS_SECRET_ACCESS_KEY: "demo",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_ENDPOINT_URL: "http://127.0.0.1:1",
  AWS_EC2_METADATA_DISABLED: "true",
};

export const MEMBERS = ["east", "north", "west"] as const;
type ClusterName = "hub" | (typeof MEMBERS)[number];

/** Four local control planes, and a shell in which `keelson` and `kubectl` reach the hub. */
export class Stage implements AsyncDisposable {
  /** The shell's folder. It holds `examples/` and a `NAME.kubeconfig` for each cluster. */
  readonly folder = mkdtempSync(join(tmpdir(), "keelson-demo-"));
  readonly planes = {} as Record<ClusterName, ControlPlane>;
  readonly #children = new Set<ChildProcess>();
  readonly #logs: string[] = [];
  #steps = 0;

  constructor() {
    symlinkSync(join(OPERATOR, "examples"), join(this.folder, "examples"));
    const script = `#!/bin/sh\nexec "$DEMO_NODE" "$DEMO_BINARY" "$@"\n`;
    writeFileSync(join(this.folder, "keelson"), script, { mode: 0o755 });
    // Control planes end with this process by themselves.
    process.once("exit", () => this.#cleanUp());
  }

  async startClusters(): Promise<void> {
    const start = async (name: ClusterName) => {
      this.planes[name] = await startControlPlane({ nodes: 1 });
      symlinkSync(this.planes[name].kubeconfig, this.kubeconfigOf(name));
    };
    await Promise.all((["hub", ...MEMBERS] as const).map(start));
  }

  kubeconfigOf(name: string): string {
    return join(this.folder, `${name}.kubeconfig`);
  }

  step(title: string): void {
    console.log(`\n${styleText("bold", `${++this.#steps}. ${title}`)}`);
  }

  say(text: string): void {
    console.log(text);
  }

  /** Shows a command and runs it. `quiet` hides its output unless it fails. */
  async run(command: string, { exitCode = 0, quiet = false } = {}): Promise<void> {
    console.log(styleText("cyan", `$ ${command}`));
    const child = this.#spawn(command, quiet ? "pipe" : "inherit");
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (chunk: Buffer) => (output += chunk.toString()));
    const [code] = (await once(child, "close")) as [number | null];
    if (code !== exitCode)
      throw new Error(`${output}that command ended with ${code}, not ${exitCode}`);
  }

  /** Shows a command and leaves it running. Returns a way to read what it has printed. */
  background(command: string, logName: string): () => string {
    console.log(styleText("cyan", `$ ${command} >${logName} 2>&1 &`));
    const path = join(this.folder, logName);
    const log = openSync(path, "w");
    this.#spawn(`exec ${command}`, log);
    closeSync(log);
    this.#logs.push(path);
    return () => readFileSync(path, "utf8");
  }

  /** Prints a claim once `verify` has proved it. */
  async check(claim: string, verify: () => unknown): Promise<void> {
    try {
      await verify();
    } catch (cause) {
      throw new Error(`not true: ${claim}`, { cause });
    }
    console.log(`${styleText("green", "✓")} ${claim}`);
  }

  /** The last lines of each background command, to explain a failure. */
  logTails(): string {
    return this.#logs
      .map((path) => readFileSync(path, "utf8").split("\n").slice(-20).join("\n"))
      .join("\n");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const ended = [...this.#children].map((child) => once(child, "close"));
    this.#cleanUp();
    await Promise.all([...ended, ...Object.values(this.planes).map((plane) => plane.stop())]);
  }

  #spawn(command: string, output: "pipe" | "inherit" | number): ChildProcess {
    const env = {
      ...WITHOUT_SETTINGS,
      PATH: `${this.folder}${delimiter}${process.env.PATH}`,
      KUBECONFIG: this.kubeconfigOf("hub"),
      KUBECACHEDIR: join(this.folder, "kubectl-cache"),
      KUBERC: "off",
      DEMO_NODE: process.execPath,
      DEMO_BINARY: join(OPERATOR, "dist/keelson.js"),
      ...NO_AWS,
    };
    // In a process group of its own, so that a whole pipeline can be ended.
    const child = spawn("bash", ["-o", "pipefail", "-c", command], {
      cwd: this.folder,
      env,
      stdio: ["ignore", output, output],
      detached: true,
    });
    this.#children.add(child.once("exit", () => this.#children.delete(child)));
    return child;
  }

  #cleanUp(): void {
    for (const { pid } of this.#children) if (pid) process.kill(-pid, "SIGKILL");
    this.#children.clear();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
