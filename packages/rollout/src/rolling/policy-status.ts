import type { Context, GoneContext } from "@keelson/runtime";
import { jsonEqual, withCondition } from "@keelson/types";
import { scopeOf, type Placement } from "@keelson/types/fleet";
import type { Attempt, PolicyStatus, RolloutPolicy } from "../policy/kinds.ts";
import { describeSetback } from "../policy/ledger.ts";
import { policyKindIn } from "../policy/rules.ts";

/** Stores a policy's status if it changed. With a `refusal`, the policy is not accepted. */
export async function writePolicyStatus(
  { client }: GoneContext,
  policy: RolloutPolicy,
  next: PolicyStatus,
  refusal?: { reason: string; message: string },
): Promise<void> {
  const conditions = withCondition(next.conditions, {
    type: "Accepted",
    observedGeneration: policy.metadata.generation,
    ...(refusal ? { status: "False", ...refusal } : { status: "True", reason: "Accepted" }),
  });
  const status = { ...next, conditions };
  if (jsonEqual(status, policy.status)) return;
  const kind = policyKindIn(scopeOf(policy.metadata));
  await client.replace(kind, { ...policy, status }, { subresource: "status" });
}

/** Records an event on the placement when its latest rollout reaches an outcome. */
export function announce(
  { events }: Context<Placement>,
  before: Attempt | undefined,
  after: Attempt,
): void {
  const { revision, outcome, returnedTo } = after;
  const isKnown =
    before?.revision.id === revision.id &&
    before.outcome === outcome &&
    before.returnedTo?.id === returnedTo?.id;
  if (isKnown || outcome === "Progressing") return;
  if (outcome === "Available") {
    events.normal("RolloutCompleted", `revision ${revision.id} is available on every cluster`);
  } else {
    events[outcome === "Undone" ? "normal" : "warning"](
      `Rollout${outcome}`,
      describeSetback(after),
    );
  }
}
