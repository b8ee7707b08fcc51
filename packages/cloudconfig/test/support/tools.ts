import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, type TestContext } from "vitest";

export const run = promisify(execFile);

/** Skips the test and says why. In CI it fails instead. */
export function cannotRun(context: Pick<TestContext, "skip">, reason: string): never {
  if (process.env.CI) throw new Error(reason);
  console.warn(`skipped: ${reason}`);
  return context.skip(reason);
}

/** The folder of a set of programs, which are fetched on first use. */
export async function tools(
  context: Pick<TestContext, "skip">,
  name: "ignition" | "moto" | "shellcheck" | "kubernetes",
): Promise<string> {
  try {
    return (await run(join(import.meta.dirname, "fetch-tools.sh"), [name])).stdout.trim();
  } catch (error) {
    return cannotRun(context, `cannot fetch ${name}: ${String(error)}`);
  }
}

/** A folder that is removed after the test. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "keelson-cloudconfig-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
