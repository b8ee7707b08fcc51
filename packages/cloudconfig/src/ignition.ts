import { createHash } from "node:crypto";
import type { DeepReadonly } from "@keelson/types";
import type { Fragment } from "./api/fragment.ts";
import { dataUrl, splitDataUrl } from "./data-url.ts";

type Item<Section extends keyof Fragment, List extends keyof NonNullable<Fragment[Section]>> =
  NonNullable<NonNullable<Fragment[Section]>[List]> extends (infer T)[] ? DeepReadonly<T> : never;

/** A file in a config. */
export type File = Item<"storage", "files">;
/** A systemd unit in a config. */
export type Unit = Item<"systemd", "units">;
export type User = Item<"passwd", "users">;

/** The sections of an Ignition config. */
export type Sections = DeepReadonly<Omit<Fragment, "ignition">>;

/** A file that reaches the node only sealed. It is written with mode 0600. */
export type SecretFile = { readonly path: string; readonly text: string };

/** Everything that a node gets, before its secrets are sealed. */
export interface NodeContents {
  readonly sections: Sections;
  readonly secrets: readonly SecretFile[];
}

const VERSION = "3.3.0";

export function textFile(path: string, inline: string, mode = 0o644): File {
  return { path, mode, overwrite: true, contents: { inline } };
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** The bytes of a file that is part of the config, as opposed to one that the node downloads. */
export function embeddedBytes({ contents }: File): Buffer | undefined {
  if (contents?.source === undefined) return Buffer.from(contents?.inline ?? "");
  const { data, isBase64 } = splitDataUrl(contents.source) ?? {};
  if (data === undefined) return undefined;
  if (isBase64) return Buffer.from(data, "base64");
  const byte = (_: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(data.replace(/%([0-9a-f]{2})/gi, byte), "latin1");
}

function withDataUrl(file: File): File {
  const { inline, ...rest } = file.contents ?? {};
  return inline === undefined ? file : { ...file, contents: { ...rest, source: dataUrl(inline) } };
}

/** The text of the Ignition config that holds these sections and some more files. */
export function serialize(sections: Sections, moreFiles: readonly File[]): string {
  const files = [...(sections.storage?.files ?? []), ...moreFiles].map(withDataUrl);
  const storage = { ...sections.storage, files };
  return `${JSON.stringify({ ignition: { version: VERSION }, ...sections, storage })}\n`;
}

/** EC2 user data that makes Ignition fetch a config, and refuse any other bytes. */
export function userDataFor(url: string, config: string): string {
  const hash = `sha512-${createHash("sha512").update(config).digest("hex")}`;
  const replace = { source: url, verification: { hash } };
  return JSON.stringify({ ignition: { version: VERSION, config: { replace } } });
}
