import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test(
  "the demo proves each of its claims, in plain lines, whatever cluster the user has chosen",
  { timeout: 420_000 },
  async ({ signal }) => {
    const main = join(import.meta.dirname, "../demo/main.ts");
    const env = { ...process.env, FORCE_COLOR: undefined, KEELSON_KUBECONFIG: "/not/the/demos" };
    const { stdout } = await promisify(execFile)(process.execPath, [main], { env, signal });
    expect(stdout.match(/^✓ /gm)).toHaveLength(10);
    expect(stdout).not.toContain("\u001b");
  },
);
