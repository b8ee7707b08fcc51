import { decodeText, type Json } from "@keelson/types";

/** The most that one file may hold, and that its aliases may add to it. */
export const MAX_BYTES = 32 * 2 ** 20;
/** How deep maps and lists may nest. */
export const MAX_DEPTH = 200;

export const TOO_LARGE = `it is larger than the limit of ${MAX_BYTES / 2 ** 20} MiB`;
export const TOO_DEEP = `maps and lists nest deeper than the limit of ${MAX_DEPTH} levels`;

/** Input that cannot be read as manifests. The message never quotes a value from it. */
export class ManifestError extends Error {
  override name = "ManifestError";
}

/** A problem at an offset in the text, before its file, line and column are known. */
export class Problem extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

/** One YAML or JSON document, and where it starts. */
export interface SourceDocument {
  readonly value: Json;
  readonly offset: number;
}

/** The input as text with plain line feeds. */
export function textOf(input: Uint8Array | string, source: string): string {
  if (input.length > MAX_BYTES) throw new ManifestError(`${source}: ${TOO_LARGE}`);
  const badEncoding = `${source}: its encoding is neither UTF-8 nor UTF-16 with a byte order mark`;
  let text: string;
  try {
    text = typeof input === "string" ? input : decodeText(input);
  } catch (cause) {
    throw new ManifestError(badEncoding, { cause });
  }
  if (text.includes("\0")) throw new ManifestError(badEncoding);
  // Files joined with `cat` have their marks in the middle.
  return text.replace(/\r\n?/g, "\n").replace(/^\uFEFF/gm, "");
}

// Left by copying and pasting. The parser's own words for them mislead.
const HINTS: readonly (readonly [line: RegExp, hint: string])[] = [
  [/^\s*```/, "remove the Markdown code fence"],
  [/^\s*\/[/*]/, "a comment must start with #"],
  [
    /[\u00a0\u2000-\u200b\u3000]/,
    "this line has a no-break or other special space: use a plain one",
  ],
];

export function locate({ offset, message }: Problem, text: string, source: string): ManifestError {
  const lines = text.slice(0, offset).split("\n");
  const start = lines.at(-1) ?? "";
  const line = start + text.slice(offset).split("\n", 1).join();
  const hint = HINTS.find(([pattern]) => pattern.test(line))?.[1];
  const place = `${source}:${lines.length}:${start.length + 1}`;
  return new ManifestError(`${place}: ${message}${hint ? `; ${hint}` : ""}`);
}
