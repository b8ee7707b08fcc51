import { canonicalJson, compareBytewise } from "@keelson/types";
import { z } from "@keelson/types/schema";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { InvalidInputError } from "./errors.ts";
import { embeddedBytes, type File, type NodeContents, type Sections } from "./ignition.ts";
import { ENVELOPE_PATH, FINGERPRINT_PATH, KUBEADM_PATH, SEALED_PATH } from "./node/paths.ts";
import { unsealLocally, type Envelope } from "./seal.ts";

const MASK = "***";
// Finding the fewest edits takes time by their square. Past this many, both sides are shown whole.
const MAX_EDITS = 1000;

const wholeEnvelope = z.object({
  cluster: z.string().regex(/^[a-z\d][-a-z\d.]*$/),
  role: z.enum(["tccpn", "tcnp"]),
  wrappedKey: z.string(),
  paths: z.array(z.string()),
});

function parseConfig(text: string) {
  try {
    const sections = JSON.parse(text) as Sections;
    const bytesAt = (path: string) => {
      const file = sections.storage?.files?.find((item) => item.path === path);
      return file && embeddedBytes(file);
    };
    const envelope = JSON.parse(bytesAt(ENVELOPE_PATH)?.toString() ?? "") as Envelope;
    const sealed = bytesAt(SEALED_PATH);
    // Each throws on what a hand has edited out of shape.
    for (const { mode } of sections.storage?.files ?? []) z.int().optional().parse(mode);
    wholeEnvelope.parse(envelope);
    describeContents({ sections, secrets: [] });
    return sealed && { sections, envelope, sealed };
  } catch {
    return undefined;
  }
}

/**
 * What a rendered config holds. Its secrets are opened if it was sealed locally and `findKey`
 * gives the key; otherwise they have their paths and no text.
 */
export async function openConfig(
  text: string,
  source: string,
  findKey?: (envelope: Envelope) => Promise<string | undefined>,
): Promise<NodeContents> {
  const parsed = parseConfig(text);
  if (!parsed)
    throw new InvalidInputError(
      source,
      "is not a whole config that Keelson rendered: its JSON is cut short or was edited",
    );
  const { sections, envelope, sealed } = parsed;
  const key = envelope.method === "local" ? await findKey?.(envelope) : undefined;
  const secrets = key === undefined ? undefined : unsealLocally(sealed, envelope, key);
  const packaging = [ENVELOPE_PATH, SEALED_PATH, FINGERPRINT_PATH];
  const files = sections.storage?.files?.filter(({ path }) => !packaging.includes(path));
  return {
    sections: { ...sections, storage: { ...sections.storage, files } },
    secrets: secrets ?? envelope.paths.map((path) => ({ path, text: "" })),
  };
}

/** One file, unit or user: what may be shown of it, and what changes when it does. */
type Part = { readonly shown: string; readonly actual: string };

function describeFile(file: File): string {
  const { path: _path, mode = 0o644, contents, ...rest } = file;
  const bytes = embeddedBytes(file);
  const text = bytes?.toString();
  const isText = text !== undefined && !/[^\P{Cc}\t\r\n]|\uFFFD/u.test(text);
  const remote = `from ${contents?.source?.replace(/\/\/[^/]*@|\?.*/g, MASK)} ${contents?.verification?.hash ?? ""}`;
  const body = isText ? text : bytes ? `${bytes.length} bytes that are not text` : remote;
  const owner =
    rest.user || rest.group ? ` ${canonicalJson({ user: rest.user, group: rest.group })}` : "";
  return `# mode 0${mode.toString(8)}${owner}\n${body.trimEnd()}\n`;
}

// Masks the bootstrap token, and arguments whose names suggest a credential.
function maskKubeadm(text: string): string {
  return text
    .replace(/("token": "[^."]+\.)[^"]+/g, `$1${MASK}`)
    .replace(/("name": "[^"]*(?:secret|password)[^"]*",\s*"value": ).*/g, `$1"${MASK}"`);
}

function partsOf({ sections, secrets }: NodeContents): Map<string, Part> {
  const parts = new Map<string, Part>();
  const add = (title: string, shown: string, actual = shown) => parts.set(title, { shown, actual });
  const addFields = (title: string, fields: object) => add(title, `${canonicalJson(fields)}\n`);
  const { storage = {}, systemd, passwd } = sections;

  for (const file of storage.files ?? []) {
    const source = embeddedBytes(file)?.toString("base64") ?? file.contents?.source;
    const shown = describeFile(file);
    add(`file ${file.path}`, shown, shown + source);
  }
  for (const { path, text } of secrets) {
    add(`sealed ${path}`, path === KUBEADM_PATH && text ? maskKubeadm(text) : `${MASK}\n`, text);
  }
  for (const { path, ...rest } of storage.directories ?? []) addFields(`directory ${path}`, rest);
  for (const { path, ...rest } of storage.links ?? []) addFields(`link ${path}`, rest);
  for (const { device, ...rest } of storage.filesystems ?? [])
    addFields(`filesystem ${device}`, rest);
  for (const { name, ...rest } of passwd?.users ?? []) addFields(`user ${name}`, rest);
  for (const { name, contents = "", dropins = [], enabled, mask } of systemd?.units ?? []) {
    const state = mask
      ? "# masked\n"
      : enabled === undefined
        ? ""
        : `# ${enabled ? "en" : "dis"}abled\n`;
    if (state || contents) add(`unit ${name}`, state + contents);
    for (const dropin of dropins) add(`unit ${name}.d/${dropin.name}`, dropin.contents);
  }
  return parts;
}

/** Every file, unit and user of a config as text, with secrets masked. */
export function describeContents(contents: NodeContents): string {
  const parts = [...partsOf(contents)];
  return parts.map(([title, { shown }]) => `==> ${title}\n${shown.trimEnd()}\n`).join("\n");
}

type Side = { readonly name: string; readonly text: string };

function unifiedDiff(from: Side, to: Side): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_EDITS };
  const marked = (mark: string, { text }: Side) => text.replace(/([^\n]+)\n?|\n/g, `${mark}$1\n`);
  return (
    createTwoFilesPatch(from.name, to.name, from.text, to.text, undefined, undefined, options) ??
    `--- ${from.name}\n+++ ${to.name}\n@@ all lines @@\n${marked("-", from)}${marked("+", to)}`
  );
}

/** What differs between two configs, as a unified diff with secrets masked. Empty if nothing does. */
export function describeChanges(before: NodeContents, after: NodeContents): string {
  const [older, newer] = [partsOf(before), partsOf(after)];
  const titles = [...new Set([...older.keys(), ...newer.keys()])].sort(compareBytewise);
  const describe = (title: string) => {
    const [a, b] = [older.get(title), newer.get(title)];
    if (a?.actual === b?.actual) return "";
    const [from, to] =
      a?.shown === b?.shown ? [`${MASK} (before)\n`, `${MASK} (after)\n`] : [a?.shown, b?.shown];
    const [fromName, toName] = [a ? title : "/dev/null", b ? title : "/dev/null"];
    return unifiedDiff({ name: fromName, text: from ?? "" }, { name: toName, text: to ?? "" });
  };
  return titles.map(describe).join("");
}
