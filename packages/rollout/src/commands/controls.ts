import type { Client } from "@keelson/client";
import { latestRelease } from "@keelson/revisions";
import { scopeOf } from "@keelson/types/fleet";
import type { PolicySpec } from "../policy/kinds.ts";
import { policyKindIn, policyOf } from "../policy/rules.ts";
import { assess, type Assessment } from "../rolling/assess.ts";
import { stagedKindsIn } from "../staged/kinds.ts";
import type { UpdateRun } from "../staged/run.ts";
import { pendingEdit } from "./pending-edit.ts";
import type { Subject } from "./read.ts";

/** Changes a placement's policy. One is made if need be: an empty policy holds nothing back. */
export async function editPolicy(client: Client, { reader, placement }: Subject, spec: PolicySpec) {
  const { name, namespace } = placement.metadata;
  const kind = policyKindIn(scopeOf(placement.metadata));
  if (!policyOf(reader, placement.metadata)) {
    await client.create(kind, { metadata: { name, namespace }, spec });
    return;
  }
  // A merge patch would mix a request with the one before it.
  const request = spec.request && { ...spec.request, to: spec.request.to ?? null };
  const paused = spec.paused || null;
  await client.patch(kind, { name, namespace }, { spec: { paused, request } });
}

/** Where a rolling update stands. Throws while the hub holds an edit that no snapshot has. */
export async function assessed(
  client: Client,
  { reader, placement }: Subject,
): Promise<Assessment> {
  const source = latestRelease(reader, placement.metadata);
  const edit = await pendingEdit(client, reader, placement);
  if (!source || edit) throw new Error(`try again: ${edit ?? "a snapshot is still to be made"}`);
  const policy = policyOf(reader, placement.metadata);
  return assess({ reader, placement, policy, source, now: Date.now() });
}

/** Starts or stops a staged run. */
export function setRunState(client: Client, run: UpdateRun, state: "Run" | "Stop") {
  return client.patch(stagedKindsIn(scopeOf(run.metadata)).Run, run.metadata, { spec: { state } });
}
