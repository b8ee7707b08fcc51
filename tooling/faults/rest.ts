// What must hold once the faults have stopped.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@keelson/client";
import { NodeCluster, NodePool } from "@keelson/cloudconfig";
import { ClusterApprovalRequest, ClusterStagedUpdateRun } from "@keelson/rollout";
import type { ProxiedRequest } from "@keelson/testing";
import { currentCondition, describeObject, fieldAt, keyOf, type KubeObject } from "@keelson/types";
import { Deployment, Namespace, Secret, Service } from "@keelson/types/builtin";
import {
  AppliedWork,
  ClusterResourceBinding,
  ClusterResourcePlacement,
  ClusterResourceSnapshot,
  ClusterSchedulingPolicySnapshot,
  MemberCluster,
  memberNamespace,
  placementOf,
  ResourceBinding,
  ResourceOverride,
  ResourceOverrideSnapshot,
  ResourcePlacement,
  ResourceSnapshot,
  SchedulingPolicySnapshot,
  Work,
} from "@keelson/types/fleet";
import {
  App,
  Gadget,
  HOME,
  PLACEMENT_NAMES,
  PLANTED_SECRET,
  releaseIn,
  TEAM,
  TUNING,
} from "./objects.ts";
import { numberedNameIn, type Wishes } from "./wishes.ts";
import { MEMBERS, type Member, type World } from "./world.ts";

type Kind = Parameters<Client["list"]>[0];

/** Lists a kind, of which nothing may be stuck on its way out. */
async function listSettled<R extends Kind>(client: Client, kind: R) {
  const { items } = await client.list(kind);
  for (const item of items as KubeObject[])
    assert(!item.metadata.deletionTimestamp, `${describeObject(item)} is still being deleted`);
  return items;
}

function assertSame(what: string, found: readonly string[], wanted: readonly string[]): void {
  const missing = wanted.filter((item) => !found.includes(item));
  const extra = found.filter((item, at) => !wanted.includes(item) || found.indexOf(item) !== at);
  assert(
    missing.length + extra.length === 0,
    `${what}: missing [${missing.join()}], extra [${extra.join()}]`,
  );
}

const isPlaceable = ({ metadata }: KubeObject) =>
  (PLACEMENT_NAMES as string[]).includes(metadata.namespace ?? "");

const isLasting = ({ metadata }: KubeObject) => !metadata.name.includes("fleeting-");

/** One line for each placeable object on a cluster, with the contents that matter. */
async function workloadsOn(client: Client, counts: (object: KubeObject) => boolean) {
  const line = (object: KubeObject, content: unknown = "") =>
    isPlaceable(object) && counts(object) ? [`${describeObject(object)} ${String(content)}`] : [];
  return [
    ...(await listSettled(client, Deployment)).flatMap((it) => line(it, releaseIn(it).revision)),
    ...(await listSettled(client, Service)).flatMap((it) => line(it)),
    ...(await listSettled(client, Secret)).flatMap((it) =>
      line(it, it.data?.password === btoa(PLANTED_SECRET) ? "intact" : "altered"),
    ),
  ];
}

async function assertInstances(hub: Client): Promise<void> {
  const children = await listSettled(hub, Deployment);
  const instances = [...(await listSettled(hub, App)), ...(await listSettled(hub, Gadget))];
  const wanted = instances.map(
    ({ kind, metadata: { name, namespace }, spec }) =>
      `${namespace}/${kind.toLowerCase()}-${name} ${spec.revision}`,
  );
  const found = children
    .filter(({ metadata }) => !releasedBy(metadata))
    .map((child) => `${keyOf(child.metadata)} ${releaseIn(child).revision}`);
  assertSame("children on the hub", found, wanted);

  function releasedBy({ name, namespace }: KubeObject["metadata"]): boolean {
    const isLeftBehind = namespace === HOME && name.startsWith("app-");
    return isLeftBehind && !wanted.some((line) => line.startsWith(`${HOME}/${name} `));
  }
}

async function assertNodeConfigs({ planes, aws }: World): Promise<void> {
  const { client } = planes.hub;
  for (const item of [
    ...(await listSettled(client, NodeCluster)),
    ...(await listSettled(client, NodePool)),
  ]) {
    const ready = currentCondition(item, "Ready");
    assert(ready?.status === "True", `${describeObject(item)} is not ready: ${ready?.message}`);
    for (const { url } of item.status?.configs ?? [])
      assert(aws.objects.has(url.replace("s3:/", "")), `${url} is not in S3`);
  }
}

async function assertFleet(hub: Client, wishes: Wishes): Promise<void> {
  const pairs = [...wishes.placed].flatMap(([name, on]) => on.map((member) => ({ name, member })));
  const names = [...new Set(pairs.map(({ name }) => name as string))];
  const members = (await listSettled(hub, MemberCluster)).map(({ metadata }) => metadata.name);
  assertSame("members", members, MEMBERS);
  assertSame(
    "bindings",
    (await listSettled(hub, ClusterResourceBinding)).map(
      (it) => `${placementOf(it)?.name} ${it.spec.targetCluster} ${it.spec.state}`,
    ),
    pairs.map(({ name, member }) => `${name} ${member} Bound`),
  );
  assertSame(
    "Works",
    (await listSettled(hub, Work)).filter(isLasting).map(({ metadata }) => keyOf(metadata)),
    pairs.map(({ name, member }) => `${memberNamespace(member)}/${name}-work`),
  );
  for (const kind of [ClusterResourceSnapshot, ClusterSchedulingPolicySnapshot]) {
    const owners = (await listSettled(hub, kind)).map((it) => placementOf(it)?.name ?? "");
    assertSame(`owners of ${kind.plural}`, [...new Set(owners)], names);
  }
  const available = (await listSettled(hub, ClusterResourcePlacement)).filter(
    (it) => currentCondition(it, `${it.kind}Available`)?.status === "True",
  );
  assertSame(
    "available placements",
    available.map(({ metadata }) => metadata.name),
    names,
  );
}

async function assertMember({ planes }: World, member: Member, wishes: Wishes): Promise<void> {
  const { client } = planes[member];
  const isWanted = ({ metadata }: KubeObject) => wishes.isOn(metadata.namespace ?? "", member);
  // What a policy or a member's leaving left behind stays by design, and has no owner.
  const isLeftBehind = ({ metadata: { name, namespace, ownerReferences } }: KubeObject) =>
    !ownerReferences?.length &&
    (namespace === "detached"
      ? !wishes.isOn(namespace, member)
      : member === "roaming" && name.startsWith("app-extra-"));
  assertSame(
    `objects on ${member}`,
    await workloadsOn(client, (object) => !isLeftBehind(object)),
    await workloadsOn(planes.hub.client, isWanted),
  );
  await listSettled(client, Namespace);
  assertSame(
    `AppliedWorks on ${member}`,
    (await listSettled(client, AppliedWork)).filter(isLasting).map(({ metadata }) => metadata.name),
    PLACEMENT_NAMES.filter((name) => wishes.isOn(name, member)).map((name) => `${name}-work`),
  );
}

/** Each namespaced placement has all its parts, and no deleted one has left any. */
async function assertFleeting({ planes }: World, { fleeting }: Wishes): Promise<void> {
  const onHub = [
    ResourcePlacement,
    ResourceBinding,
    ResourceSnapshot,
    SchedulingPolicySnapshot,
    ResourceOverrideSnapshot,
    Work,
  ];
  const onMember = [AppliedWork, Deployment, Secret];
  for (const plane of ["hub", "east", "west"] as const) {
    for (const kind of plane === "hub" ? onHub : onMember) {
      const parts = (await listSettled(planes[plane].client, kind)).filter((it) => !isLasting(it));
      const names = new Set(parts.flatMap(({ metadata }) => numberedNameIn(metadata.name) ?? []));
      assertSame(`${kind.plural} on ${plane}`, [...names], fleeting);
    }
  }
}

async function assertOverridden({ planes }: World, { fleeting }: Wishes): Promise<void> {
  const namespace = "everywhere";
  const { spec } = await planes.hub.client.get(ResourceOverride, { name: "tuning", namespace });
  const wanted = fieldAt(spec.policy.overrideRules[0]?.jsonPatchOverrides?.[0], ["value", TUNING]);
  for (const member of MEMBERS) {
    const { client } = planes[member];
    const { labels } = (await client.get(Deployment, { name: "app-web", namespace })).metadata;
    assert(labels?.[TUNING] === wanted, `${member} lacks the latest override`);
    for (const name of member === "roaming" ? [] : fleeting) {
      const { metadata } = await client.get(Secret, { name, namespace: TEAM });
      assert(metadata.labels?.member === member, `${name} lacks its override on ${member}`);
    }
  }
}

/** Throws unless every cluster holds just what the user wished for. */
export async function assertConverged(world: World, wishes: Wishes): Promise<void> {
  const hub = world.planes.hub.client;
  await assertInstances(hub);
  await assertFleet(hub, wishes);
  for (const member of MEMBERS) await assertMember(world, member, wishes);
  await assertFleeting(world, wishes);
  await assertOverridden(world, wishes);
  for (const kind of [ClusterStagedUpdateRun, ClusterApprovalRequest])
    assert((await listSettled(hub, kind)).length === 0, `${kind.plural} are left over`);
  await listSettled(hub, Namespace);
  await assertNodeConfigs(world);
}

const isRoutine = ({ method, path }: ProxiedRequest) =>
  method === "GET" || /\/leases(\/|$)|memberclusters\/[^/]+\/status$/.test(path);

/** Throws if Keelson writes anything but Leases and heartbeats during the coming `ms`. */
export async function assertSilent({ links, aws }: World, ms: number): Promise<void> {
  const proxies = Object.values(links);
  const earlier = new Set(proxies.flatMap(({ requests }) => requests));
  const { s3Writes } = aws.counts;
  await sleep(ms);
  const [write] = proxies
    .flatMap(({ requests }) => requests)
    .filter((request) => !earlier.has(request) && !isRoutine(request));
  assert(!write, `it still writes, as in ${write?.method} ${write?.path}`);
  assert(aws.counts.s3Writes === s3Writes, "it still writes to S3");
}
