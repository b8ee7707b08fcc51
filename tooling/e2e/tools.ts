import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, type TestContext } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const run = promisify(execFile);

/** Skips the test and says why. In CI it fails instead. */
export function cannotRun(context: Pick<TestContext, "skip">, reason: string): never {
  if (process.env.CI) throw new Error(reason);
  console.warn(`skipped: ${reason}`);
  return context.skip(reason);
}

/** The folder of a set of programs that fetch-tools.sh names. They are fetched on first use. */
export async function tools(context: Pick<TestContext, "skip">, name: string): Promise<string> {
  try {
    return (
      await run(join(import.meta.dirname, "../toolchain/fetch-tools.sh"), [name])
    ).stdout.trim();
  } catch (error) {
    return cannotRun(context, `cannot fetch ${name}: ${String(error)}`);
  }
}

/** A folder that is removed after the test. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "keelson-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a script as a user would type it, and resolves to its stdout. A failure shows all output. */
export async function shell(script: string, cwd: string, variables = {}): Promise<string> {
  // Without what `pnpm run` and vitest add, which package managers would take for settings.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|execpath|command)|VITEST|NODE_(ENV|PATH))/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...variables };
  const running = run("bash", ["--norc", "-euo", "pipefail", "-c", script], {
    cwd,
    env,
    maxBuffer: Infinity,
  });
  running.child.stdin?.end();
  try {
    return (await running).stdout;
  } catch (error) {
    throw new Error(`${String(error)}\n${(error as { stdout?: string }).stdout?.slice(-4000)}`);
  }
}
