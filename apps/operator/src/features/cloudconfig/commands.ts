import { dirname, join } from "node:path";
import { readManifests } from "@keelson/apply/manifests";
import {
  describeContents,
  diffFolder,
  LOCAL_KEY_PATH,
  openRendered,
  readSavedText,
  renderToFolder,
} from "@keelson/cloudconfig";

export interface FolderFlags {
  readonly filename: string[];
  readonly out: string;
  readonly ignitionPath?: string;
}

export async function render({ filename, out, ignitionPath }: FolderFlags): Promise<void> {
  const results = await renderToFolder(await readManifests(filename), { out, ignitionPath });
  for (const { file, outcome } of results) {
    console.log(
      `${file} ${outcome === "leftover" ? "is not in the input; left as it is" : outcome}`,
    );
  }
  if (results.some(({ outcome }) => outcome === "written")) {
    const keys = join(out, "secrets");
    console.log(
      `Keep ${keys} safe. A node needs its master.key or worker.key at ${LOCAL_KEY_PATH}.`,
    );
  }
}

export async function diff({ filename, out, ignitionPath }: FolderFlags): Promise<void> {
  // As with diff itself, 1 means that something differs, so a failure is 2.
  process.exitCode = 2;
  const changed = await diffFolder(await readManifests(filename), { out, ignitionPath });
  for (const { file, changes } of changed) console.log(`==> ${file}\n${changes}`);
  process.exitCode = changed.length > 0 ? 1 : 0;
}

export async function show(file: string): Promise<void> {
  const text = await readSavedText(file);
  if (text === undefined) throw new Error(`${file}: no such file`);
  const contents = await openRendered(text, { file, out: dirname(file) });
  process.stdout.write(describeContents(contents));
}
