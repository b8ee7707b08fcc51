import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { describeContents, InvalidInputError, openConfig } from "../src/index.ts";
import { newFolderKeys, readKeyFolder } from "../src/offline/key-folder.ts";
import { localKeys, plan } from "./support/objects.ts";

test("a config with any field replaced is shown, or refused by name", async () => {
  const text = await (await plan()).worker.render();
  const junk = fc.constantFrom(null, 1, "x", [], [null], {});
  const property = fc.asyncProperty(fc.nat(300), junk, async (position, replacement) => {
    let seen = 0;
    const damaged = JSON.parse(text, (_, value) => (seen++ === position ? replacement : value));
    try {
      const findKey = async ({ role }) => localKeys[role];
      const contents = await openConfig(JSON.stringify(damaged), "a.ign", findKey);
      return describeContents(contents).includes("==> sealed");
    } catch (error) {
      return error instanceof InvalidInputError && error.message.startsWith("a.ign: ");
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("keys that PowerShell saved as UTF-16 are the same keys", async () => {
  const folder = await mkdtemp(join(tmpdir(), "keelson-keys-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const made = await newFolderKeys();
  const { tccpn, tcnp } = made.localKeys;
  const files = { ...made.keys, "master.key": tccpn, "worker.key": tcnp };
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(folder, name), `\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  }
  expect(await readKeyFolder(folder)).toEqual(made);
});
