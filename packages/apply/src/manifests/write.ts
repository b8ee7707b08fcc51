import { Document, visit } from "yaml";
import { resolvePlain } from "./scalars.ts";

// kubectl refuses these characters, or takes them for line breaks, unless they are escaped.
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function needsQuotes(text: string): boolean {
  // The library can lose the blanks of a block that starts with them.
  return resolvePlain(text) !== text || /^\s|^<<$/.test(text) || text.search(UNPRINTABLE) >= 0;
}

function documentOf(object: unknown): string {
  const document = new Document(object, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && needsQuotes(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString({ lineWidth: 0, indentSeq: false, doubleQuotedAsJSON: true });
  return text.replace(UNPRINTABLE, escape);
}

/** One YAML document per object, quoted so that kubectl reads back the same values. */
export function toYaml(objects: readonly unknown[]): string {
  return objects.map(documentOf).join("---\n");
}
