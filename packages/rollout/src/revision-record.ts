import { hash } from "node:crypto";
import { namesOf, type Release } from "@keelson/revisions";
import { keyOf } from "@keelson/types";
import type { RevisionRecord } from "./policy/kinds.ts";

/** A release by name. Its id changes exactly when its resources or any of its overrides do. */
export function recordOf(release: Release): RevisionRecord {
  const overrides = release.overrides
    .map(({ metadata, spec }) => `${keyOf(metadata)}=${spec.overrideHash}`)
    .sort();
  const digest = overrides.length > 0 ? `-${hash("sha256", overrides.join()).slice(0, 6)}` : "";
  return { id: `${release.index}${digest}`, ...namesOf(release) };
}
