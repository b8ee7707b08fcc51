import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { keelson } from "./keelson.ts";
import { followTheDocs } from "./packed/projects.ts";
import { ROOT, run, scratch, shell, tools } from "./tools.ts";

test("the command installs from a git URL", { timeout: 400_000 }, async () => {
  const project = await followTheDocs(scratch(), "git");
  expect(await shell("pnpm exec keelson crds --controllers workloads", project)).toContain(
    "kind: CRDRegistration",
  );
});

test("the native executable runs with no Node on the PATH", async (context) => {
  await tools(context, "official-node");
  const executable = join(scratch(), "keelson");
  await run(join(ROOT, "tooling/release/native.sh"), [executable]);
  const { stdout } = await run(executable, ["crds"], { env: { PATH: "" }, maxBuffer: Infinity });
  expect(stdout).toBe(await keelson("crds"));
});

test("shell scripts pass shellcheck, and workflows pass actionlint", async (context) => {
  const folders = [await tools(context, "shellcheck"), await tools(context, "actionlint")];
  const PATH = [...folders, process.env.PATH].join(delimiter);
  const check = "shellcheck -x .ci/run tooling/dev tooling/{toolchain,release}/*.sh; actionlint";
  expect(await shell(check, ROOT, { PATH })).toBe("");
});

test("the alerts fire when they should", async (context) => {
  const promtool = join(await tools(context, "promtool"), "promtool");
  const cases = join(ROOT, "apps/operator/test/fixtures/alerts.yaml");
  expect((await run(promtool, ["test", "rules", cases])).stdout).toContain("SUCCESS");
});
