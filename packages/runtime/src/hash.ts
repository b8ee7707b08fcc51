import { hash } from "node:crypto";
import { canonicalJson } from "@keelson/types";

/** The SHA-256 of a value's JSON, in hex. The order of keys does not matter. */
export function hashOf(value: unknown): string {
  return hash("sha256", canonicalJson(value));
}
