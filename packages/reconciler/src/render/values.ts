import { canonicalJson, type Json } from "@keelson/types";

const scalarText = (value: Json) => (typeof value === "string" ? value : canonicalJson(value));

/** A field as its variable holds it: a list of scalars is joined by commas, the rest is JSON. */
export function textOf(value: Json): string {
  const isScalarList = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return isScalarList ? value.map(scalarText).join(",") : scalarText(value);
}

/** The text that the kubelet, which expands `$(NAME)` and collapses `$$`, turns back into `text`. */
export function escapeExpansion(text: string): string {
  return text.replace(/\$(?=[$(])/g, () => "$$");
}

/** The variable name for a field, from the keys that lead to it from `spec`. */
export function derivedName(keys: readonly string[], prefix = ""): string {
  const name =
    prefix +
    keys
      .join("_")
      .replace(/[^\w.-]/gu, "_")
      .toUpperCase();
  return /^\d/.test(name) ? `_${name}` : name;
}
