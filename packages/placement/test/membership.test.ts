import { createLogger } from "@keelson/runtime";
import { eventually, test } from "@keelson/testing/vitest";
import { findCondition, timestamp } from "@keelson/types";
import {
  InternalMemberCluster,
  MEMBER_AGENT,
  MemberCluster,
  memberNamespace,
  Work,
} from "@keelson/types/fleet";
import { expect } from "vitest";
import { membershipControllers } from "../src/membership/index.ts";

// The test stands in for the member's agent.
test("metrics follow a member, and leaving waits for its agent", async ({ cluster }) => {
  await cluster.install(MemberCluster, InternalMemberCluster, Work);
  const [members] = membershipControllers();
  await using manager = await members.start({
    client: cluster.client,
    log: createLogger("silent"),
  });
  const untilMetric = (line) =>
    eventually(async () => expect(await manager.metrics.metrics()).toContain(line));
  const name = cluster.namespace;
  const internal = { name, namespace: memberNamespace(name) };
  const now = timestamp();
  function report(joined) {
    const conditions = Object.entries({ Joined: joined, Healthy: "True" }).map(
      ([type, status]) => ({ type, status, reason: type, message: "", lastTransitionTime: now }),
    );
    const status = {
      agentStatus: [{ type: MEMBER_AGENT, conditions, lastReceivedHeartbeat: now }],
    };
    return cluster.patch(InternalMemberCluster, internal, { status }, { subresource: "status" });
  }

  await cluster.create(MemberCluster, {
    metadata: { name },
    spec: { identity: { kind: "User", name } },
  });
  await cluster.waitFor(InternalMemberCluster, internal);
  await untilMetric(`keelson_member_healthy{member="${name}"} 0`);
  await report("True");
  await untilMetric(`keelson_member_healthy{member="${name}"} 1`);
  await untilMetric(`heartbeat_timestamp_seconds{member="${name}"} ${Date.parse(now) / 1000}`);
  await cluster.waitFor(
    MemberCluster,
    name,
    (live) => findCondition(live, "Joined").status === "True",
  );

  await cluster.delete(MemberCluster, name);
  await cluster.waitFor(InternalMemberCluster, internal, ({ spec }) => spec.state === "Leave");
  await report("False");
  await cluster.waitForGone(MemberCluster, name);
  await eventually(async () =>
    expect(await manager.metrics.metrics()).not.toContain(`member="${name}"`),
  );
});
