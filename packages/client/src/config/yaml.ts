import { decodeText } from "@keelson/types";
import { parseAllDocuments, YAMLError } from "yaml";
import { ConfigError } from "../errors.ts";

/** The parser's own messages are dropped: they quote the text, which may hold a token. */
export function parseDocuments(bytes: Uint8Array, path: string): unknown[] {
  try {
    const text = decodeText(bytes).replace(/\r\n?/g, "\n");
    // As with kubectl, the last of two equal keys counts.
    return parseAllDocuments(text, { merge: true, uniqueKeys: false }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS() as unknown;
    });
  } catch (error) {
    if (!(error instanceof YAMLError))
      throw new ConfigError(`${path}: not valid YAML in UTF-8 or UTF-16`);
    throw new ConfigError(`${path}:${error.linePos?.[0].line}: not valid YAML (${error.code})`);
  }
}
