import { Document, visit } from "yaml";
import { resolvePlain } from "./scalars.ts";

function documentOf(object: unknown): string {
  const document = new Document(object, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_key, node) {
      const { value } = node;
      if (typeof value !== "string") return;
      // The library can lose the blanks of a block that starts with them.
      if (resolvePlain(value) !== value || value === "<<" || /^\s/.test(value))
        node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, indentSeq: false, doubleQuotedAsJSON: true });
}

/** One YAML document per object, quoted so that kubectl reads back the same values. */
export function toYaml(objects: readonly unknown[]): string {
  return objects.map(documentOf).join("---\n");
}
