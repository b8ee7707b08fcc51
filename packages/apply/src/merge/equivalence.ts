import { isJsonObject, ownField, parseQuantity, type Json } from "@keelson/types";
import { fieldSchema, type Schema } from "../schema/schema.ts";
import { isList, namesIn } from "../values.ts";

/** Whether writing a value would leave what the server holds. Only the server can settle `unsure`. */
export type Verdict = "same" | "unsure" | "different";

const NANOS_PER_MILLI = 1_000_000n;

function isZero(value: Json): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length === 0 : !value;
}

function isSameQuantity(wanted: Json, stored: Json, roundsUp: boolean): boolean {
  const [a, b] = [wanted, stored].map((value) =>
    typeof value === "object" || typeof value === "boolean" ? undefined : parseQuantity(value),
  );
  if (a === undefined || b === undefined) return false;
  return (
    a === b ||
    (roundsUp && a > 0n && b % NANOS_PER_MILLI === 0n && a < b && b - a < NANOS_PER_MILLI)
  );
}

function compareScalars(wanted: Json, stored: Json, schema: Schema = {}): Verdict {
  if (schema.format === "encoded") return "unsure";
  if (schema.format) {
    return isSameQuantity(wanted, stored, schema.format === "resource") ? "same" : "different";
  }
  // Go cannot tell these from a field that is not set, so a default may take their place.
  return schema.mayBeDefaulted && (wanted === "" || wanted === 0) ? "unsure" : "different";
}

function compareAbsent(stored: Json, schema: Schema = {}): Verdict {
  if (schema.zero === "omitted" && isZero(stored)) return "same";
  if (schema.default !== undefined) return compare(schema.default, stored, schema);
  return schema.mayBeDefaulted ? "unsure" : "different";
}

function compareAll<T>(parts: Iterable<T>, verdictOn: (part: T) => Verdict): Verdict {
  let worst: Verdict = "same";
  for (const part of parts) {
    const verdict = verdictOn(part);
    if (verdict === "different") return verdict;
    if (verdict === "unsure") worst = verdict;
  }
  return worst;
}

/** Compares a value that would be written whole with the one stored. `null` counts as absent. */
export function compare(
  wanted: Json | undefined,
  stored: Json | undefined,
  schema?: Schema,
): Verdict {
  if (wanted === stored) return "same";
  if (wanted == null) return stored == null ? "same" : compareAbsent(stored, schema);
  if (stored == null) {
    if (!schema?.zero || !isZero(wanted)) return "different";
    return schema.zero === "omitted" ? "same" : "unsure";
  }
  if (isList(wanted) && isList(stored)) {
    if (wanted.length !== stored.length) {
      return wanted.length === 0 && schema?.mayBeDefaulted ? "unsure" : "different";
    }
    return compareAll(wanted.keys(), (at) => compare(wanted[at], stored[at], schema?.values));
  }
  if (isJsonObject(wanted) && isJsonObject(stored)) {
    return compareAll(namesIn(wanted, stored), (name) =>
      compare(ownField(wanted, name), ownField(stored, name), fieldSchema(schema, name)),
    );
  }
  return compareScalars(wanted, stored, schema);
}
