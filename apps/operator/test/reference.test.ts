// `pnpm run generate` runs this file so that it rewrites the pages.
import { expect, test } from "vitest";
import { CONTROLLER_GROUPS } from "../src/feature.ts";
import { loadParts } from "../src/operator-parts.ts";
import { createProgram } from "../src/program.ts";
import { cliReference } from "./reference/cli.ts";
import { crdReference } from "./reference/crds.ts";

const page = (name) => `../../../docs/reference/${name}.md`;
const ADVICE = "stale: run pnpm run generate";

test("the reference of commands is current", async () => {
  // A release would otherwise outdate the page, through the default image.
  const program = createProgram();
  const text = cliReference(program).replaceAll(`keelson:${program.version()}`, "keelson:VERSION");
  await expect(text, ADVICE).toMatchFileSnapshot(page("commands"));
});

test.for(CONTROLLER_GROUPS)("the reference of %s kinds is current", async (group) => {
  const crds = (await loadParts([group])).flatMap((part) => part.crds());
  await expect(crdReference(group, crds), ADVICE).toMatchFileSnapshot(page(group));
});
