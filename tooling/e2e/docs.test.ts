import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(root, path), "utf8");
const pages = globSync(["README.md", "docs/**/*.md", "{packages,apps}/*/README.md"], { cwd: root });

test.for(pages)("the code in %s comes from files that are compiled or run", (page) => {
  const blocks = read(page).matchAll(/(?:<!-- from: (\S+) -->\s*)?^```(\w*)\n([^]*?)^```/gm);
  const unindent = (text) => text.replace(/^ +/gm, "");
  const strays = [...blocks].filter(([, file, language, code]) =>
    file ? !unindent(read(file)).includes(unindent(code)) : language === "ts",
  );
  expect(strays.map(([block]) => block)).toEqual([]);
});

test.for(pages)("the links in %s lead somewhere", (page) => {
  const targets = Array.from(
    read(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)/g),
    ([, target]) => target,
  );
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});
