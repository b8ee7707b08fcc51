import { isNotFound } from "@keelson/client";
import { findCondition, messageOf, type Condition, type KubeObject } from "@keelson/types";
import { TerminalError } from "../errors.ts";
import type { ObjectRun } from "./object-run.ts";

/** The condition that says which policy is in force. It is absent under `manage`. */
export const POLICY_CONDITION = "ReconcilePolicy";

const MAX_LISTED_CHANGES = 20;

function reportPolicy({ object, policy, heldBack, status, events }: ObjectRun): void {
  if (policy.allowsDelete) return status.removeCondition(POLICY_CONDITION);
  const unlisted = heldBack.length - MAX_LISTED_CHANGES;
  const listed = [
    ...heldBack.slice(0, MAX_LISTED_CHANGES),
    ...(unlisted > 0 ? [`${unlisted} more`] : []),
  ];
  const source = policy.source === "default" ? "the operator's default" : `the ${policy.source}`;
  const message = [
    policy.error
      ? `${policy.error.message}. Treated as skip.`
      : `${policy.policy}, set by ${source}.`,
    "What this object manages will outlive it.",
    ...(listed.length > 0 ? [`Held back: ${listed.join("; ")}.`] : []),
  ].join(" ");
  const reason = policy.error ? "InvalidPolicy" : policy.allowsModify ? "DetachOnDelete" : "Skip";
  status.condition({ type: POLICY_CONDITION, status: "True", reason, message });
  const reported = findCondition<Condition>(object, POLICY_CONDITION)?.message;
  if (policy.error && !reported?.startsWith(policy.error.message))
    events.warning(reason, policy.error.message);
}

async function setFinalizers(run: ObjectRun, object: KubeObject, finalizers: string[]) {
  const [{ resource, options }] = run.host.definition.sources;
  const { metadata } = object;
  // PUT needs fewer rights than PATCH, but would erase whatever the cache leaves out.
  const updated =
    options.transform || options.metadataOnly
      ? await run.client.patch(resource, metadata, {
          metadata: { finalizers, resourceVersion: metadata.resourceVersion },
        })
      : await run.client.replace(resource, { ...object, metadata: { ...metadata, finalizers } });
  run.host.echoes.wrote(run.key, updated);
  return run.host.sources.primary.get(run.key) ?? updated;
}

/** Adds the finalizers that the object should have, and removes those that it should not. */
async function alignFinalizers(run: ObjectRun): Promise<KubeObject> {
  const { object, host } = run;
  const held = new Set(object.metadata.finalizers);
  const wrong = host.definition.finalizers.filter(
    ({ name, when }) => held.has(name) !== (when?.(object) ?? true),
  );
  if (wrong.length === 0) return object;
  const toggled = new Set(wrong.map(({ name }) => name));
  const updated = await setFinalizers(run, object, [...held.symmetricDifference(toggled)]);
  // The cache may already hold a later edit, which gets a run of its own.
  return updated.metadata.generation === object.metadata.generation ? updated : object;
}

async function finalize(run: ObjectRun): Promise<void> {
  const { object, host } = run;
  const finished = new Set<string>();
  for (const { name, finalize: cleanUp, when } of host.definition.finalizers) {
    if (!object.metadata.finalizers?.includes(name)) continue;
    if (when?.(object) === false || (await cleanUp(object, run)) !== false) finished.add(name);
  }
  if (finished.size === 0) return;
  await run.status.flush();
  const latest = host.sources.primary.get(run.key);
  if (!latest || latest.metadata.uid !== object.metadata.uid) return;
  const remaining = latest.metadata.finalizers?.filter((name) => !finished.has(name)) ?? [];
  await setFinalizers(run, latest, remaining).catch((error: unknown) => {
    if (!isNotFound(error)) throw error;
  });
}

async function act(run: ObjectRun): Promise<void> {
  const { definition } = run.host;
  if (run.object.metadata.deletionTimestamp) return finalize(run);
  const object = definition.finalizers.length > 0 ? await alignFinalizers(run) : run.object;
  await definition.reconcile(object, run);
}

async function actUnderPolicy(run: ObjectRun): Promise<void> {
  const { family, object, host } = run;
  for (const { role, resource } of host.definition.sources) {
    if (role === "owns") await family.alignOwnership(resource);
  }
  // Only from here on may status promise that the children are safe.
  try {
    await act(run);
  } finally {
    if (!object.metadata.deletionTimestamp) reportPolicy(run);
  }
}

/** Policy, finalizers, the controller's own code, and then one status write however that went. */
export async function reconcileObject(run: ObjectRun): Promise<void> {
  try {
    await (run.host.definition.isGoverned ? actUnderPolicy(run) : act(run));
  } catch (error) {
    if (error instanceof TerminalError && error.reason) {
      run.status.notReady(error.reason, error.message);
      run.events.warning(error.reason, error.message);
    }
    await run.status.flush().catch((failure: unknown) => {
      // A terminal error is not retried, so its status would never be written.
      if (error instanceof TerminalError) throw failure;
      run.log.debug(`could not write the status either: ${messageOf(failure)}`);
    });
    throw error;
  }
  await run.status.flush();
}
