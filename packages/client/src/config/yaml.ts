import { parseAllDocuments, YAMLError } from "yaml";
import { ConfigError } from "../errors.ts";

/** Windows PowerShell redirects output to files as UTF-16. */
function decodeText(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** The parser's own messages are dropped: they quote the text, which may hold a token. */
export function parseDocuments(bytes: Uint8Array, path: string): unknown[] {
  try {
    // As with kubectl, the last of two equal keys counts.
    return parseAllDocuments(decodeText(bytes), { merge: true, uniqueKeys: false }).map(
      (document) => {
        if (document.errors[0]) throw document.errors[0];
        return document.toJS() as unknown;
      },
    );
  } catch (error) {
    if (!(error instanceof YAMLError))
      throw new ConfigError(`${path}: not valid YAML in UTF-8 or UTF-16`);
    throw new ConfigError(`${path}:${error.linePos?.[0].line}: not valid YAML (${error.code})`);
  }
}
