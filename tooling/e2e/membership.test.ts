import { writeFile } from "node:fs/promises";
import { parseManifests } from "@keelson/apply/manifests";
import { connectWith, toKubeconfig } from "@keelson/client";
import { eventually, startControlPlane, startFaultProxy } from "@keelson/testing";
import { currentCondition, findCondition } from "@keelson/types";
import {
  ConfigMap,
  Deployment,
  Namespace,
  Node,
  Pod,
  Secret,
  ServiceAccount,
} from "@keelson/types/builtin";
import {
  ineligibleReason,
  MemberCluster,
  memberNamespace,
  offlineReason,
  Work,
} from "@keelson/types/fleet";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { installCrds, keelson, startDaemon, startOperator } from "./keelson.ts";

// The tests follow one member through its life, so they run in order. They write its Work themselves.
const namespace = "keelson-system";
let hub, member, operator;

beforeAll(async () => {
  hub = await startControlPlane();
  // Like a hosted cluster, it refuses to issue lasting tokens on request.
  member = await startControlPlane({
    apiServerFlags: ["--service-account-max-token-expiration=1h"],
  });
});
afterAll(async () => {
  await operator?.stop("SIGKILL");
  await Promise.all([hub?.stop(), member?.stop()]);
});

const onHub = (...args) => keelson(...args, "--kubeconfig", hub.kubeconfig);
const join = (name, kubeconfig, ...flags) =>
  onHub("join", name, "--member-kubeconfig", kubeconfig, ...flags);
const until = (name, type, status) =>
  hub.waitFor(MemberCluster, name, (cluster) => findCondition(cluster, type)?.status === status);
const credentials = (name) => ({ name: `member-credentials-${name}`, namespace });

function send(cluster, color) {
  const manifest = {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "app", namespace: "default" },
    data: { color },
  };
  const metadata = { name: "app", namespace: memberNamespace(cluster) };
  return hub.client.apply(Work, { metadata, spec: { workload: { manifests: [manifest] } } });
}
const untilColor = (color) => member.waitFor(ConfigMap, "app", ({ data }) => data.color === color);
const untilAvailable = ({ metadata }) =>
  hub.waitFor(Work, metadata, (work) => currentCondition(work, "Available")?.status === "True");

test("join refuses what cannot work, and writes nothing", async () => {
  await expect(join("east", member.kubeconfig)).rejects.toThrow("lacks the fleet's CRDs");
  await installCrds(hub, "fleet");
  await expect(join("east", hub.kubeconfig)).rejects.toThrow("the member is the hub itself");
  await expect(join("e".repeat(51), member.kubeconfig)).rejects.toThrow("50 characters");
  await expect(join("east", member.kubeconfig, "--label", "a=not valid")).rejects.toThrow("labels");
  const expired = member.writeKubeconfig({ ...member.connection, token: "expired" });
  await expect(join("east", expired)).rejects.toThrow("cannot use the member");
  expect((await hub.client.list(MemberCluster)).items).toEqual([]);
  expect(await hub.client.find(Namespace, namespace)).toBeUndefined();
});

test("a member joins before the operator runs, and reports its properties", async () => {
  const resources = { cpu: "4", memory: "8Gi" };
  await member.client.create(Node, {
    metadata: { name: "node" },
    status: { capacity: resources, allocatable: resources },
  });
  await member.client.create(ServiceAccount, { metadata: { name: "default" } });
  const containers = [
    { name: "app", image: "app", resources: { requests: { cpu: "500m", memory: "1Gi" } } },
  ];
  await member.client.create(Pod, {
    metadata: { name: "app" },
    spec: { nodeName: "node", containers },
  });

  await join("east", member.kubeconfig, "--label", "env=prod");
  await join("east", member.kubeconfig, "--label", "region=east", "--heartbeat", "1");
  await expect(join("twin", member.kubeconfig)).rejects.toThrow("already the member east");
  operator = startOperator(hub, "fleet");

  const cluster = await until("east", "Healthy", "True");
  expect(ineligibleReason(cluster, Date.now())).toBeUndefined();
  expect(cluster.metadata.labels).toMatchObject({ env: "prod", region: "east" });
  expect(cluster.status.resourceUsage.available).toEqual({ cpu: "3500m", memory: "7Gi" });
  expect(await hub.kubectl("get", "memberclusters")).toMatch(
    /east +True +True +\S+ +1 +3500m +7Gi/,
  );
  await untilAvailable(await send("east", "blue"));
});

test("a kubeconfig with a plugin is replaced by a ServiceAccount's lasting token", async () => {
  const config = JSON.parse(toKubeconfig(member.connection));
  const apiVersion = "client.authentication.k8s.io/v1";
  const credential = JSON.stringify({
    apiVersion,
    kind: "ExecCredential",
    status: { token: member.connection.token },
  });
  config.users[0].user = {
    exec: { apiVersion, command: "echo", args: [credential], interactiveMode: "Never" },
  };
  const kubeconfig = `${member.kubeconfig}-plugin`;
  await writeFile(kubeconfig, JSON.stringify(config));

  // This plane has no token controller, so the test stands in for it.
  const joined = join("east", kubeconfig);
  const { metadata } = await member.waitFor(Secret, { name: "keelson-hub-token", namespace });
  const { token } = await member.connectionFor({ name: "keelson-hub", namespace });
  await member.client.patch(Secret, metadata, { stringData: { token } });
  await joined;

  const { data } = await hub.client.get(Secret, credentials("east"));
  expect(Object.keys(data).sort()).toEqual(["ca.crt", "server", "token"]);
  expect(atob(data.token)).toBe(token);
  await untilAvailable(await send("east", "green"));
});

test("credentials that name a file or a command are refused in status", async () => {
  await hub.client.patch(Secret, credentials("east"), {
    stringData: { tokenFile: member.kubeconfig },
  });
  expect(offlineReason(await until("east", "Healthy", "False"))).toContain("the key tokenFile");
  await hub.client.patch(Secret, credentials("east"), { data: { tokenFile: null } });
  await until("east", "Healthy", "True");
});

test("a member that never answers delays no other", async () => {
  await using proxy = await startFaultProxy(member);
  const stall = proxy.inject({ type: "stall" }, { times: Infinity });
  const { server, ca, token } = proxy.connection;
  await hub.client.create(Secret, {
    metadata: credentials("slow"),
    type: "keelson.dev/member-credentials",
    stringData: { server, "ca.crt": ca, token },
  });
  const identity = { kind: "User", name: "slow" };
  await hub.client.create(MemberCluster, { metadata: { name: "slow" }, spec: { identity } });
  await until("slow", "ReadyToJoin", "True");
  for (let index = 0; index < 20; index++) {
    await hub.client.create(Work, {
      metadata: { name: `w${index}`, namespace: memberNamespace("slow") },
      spec: {},
    });
  }
  await eventually(() => stall.hits > 1);

  await untilAvailable(await send("east", "yellow"));
  await onHub("leave", "slow");
  expect((await hub.client.list(Work, { namespace: memberNamespace("slow") })).items).toEqual([]);
});

test("an unreachable member is unhealthy, and its Work is pending, not failed", async () => {
  await using proxy = await startFaultProxy(member);
  await join("east", proxy.kubeconfig);
  await eventually(() => proxy.watches.some(({ path }) => path.endsWith("/configmaps")));
  proxy.cutOff();
  const work = await send("east", "orange");
  await until("east", "Healthy", "False");
  expect(currentCondition(await hub.client.get(Work, work.metadata), "Applied")).toBeUndefined();
  proxy.heal();
  await untilAvailable(work);
  await join("east", member.kubeconfig);
});

test("a pulling member repairs drift while the hub is away, and shows as stale there", async () => {
  await using proxy = await startFaultProxy(hub);
  const printed = await onHub("join", "east", "--pull", "--hub-server", proxy.connection.server);
  await writeFile(`${member.kubeconfig}-agent.yaml`, printed);
  await member.kubectl("apply", "-f", `${member.kubeconfig}-agent.yaml`);
  expect(await hub.client.find(Secret, credentials("east"))).toBeUndefined();

  const secret = parseManifests(printed, "join").find(
    ({ object }) => object.kind === "Secret",
  ).object;
  expect(printed).not.toContain(btoa(hub.connection.token));
  await using asAgent = connectWith({ ...hub.connection, token: atob(secret.data.token) });
  await expect(asAgent.list(Secret, { namespace })).rejects.toMatchObject({ code: 403 });
  await expect(asAgent.list(Work, { namespace: memberNamespace("slow") })).rejects.toMatchObject({
    code: 403,
  });
  await expect(asAgent.patch(MemberCluster, "east", {})).rejects.toMatchObject({ code: 403 });

  const own = member.writeKubeconfig(
    await member.connectionFor({ name: "keelson-agent", namespace }),
  );
  const agent = startDaemon("agent", "--kubeconfig", own);
  onTestFinished(() => agent.stop("SIGKILL"));
  await untilAvailable(await send("east", "purple"));
  proxy.cutOff();
  await member.client.patch(ConfigMap, "app", { data: { color: "red" } });
  await untilColor("purple");
  const work = await send("east", "white");
  expect(offlineReason(await until("east", "Healthy", "Unknown"))).toContain("No heartbeat since");

  proxy.heal();
  await untilAvailable(work);
  await until("east", "Healthy", "True");

  await expect(onHub("leave", "east", "--member-kubeconfig", hub.kubeconfig)).rejects.toThrow(
    "is not the cluster that joined as east",
  );
  await onHub("leave", "east", "--member-kubeconfig", member.kubeconfig);
  expect((await hub.client.list(Work)).items).toEqual([]);
  expect((await hub.client.list(ServiceAccount, { namespace })).items).toEqual([]);
  expect((await member.client.list(Deployment)).items).toEqual([]);
  expect((await member.client.get(ConfigMap, "app")).data.color).toBe("white");
  expect(agent.log()).not.toMatch(/reconcile failed.*forbidden/);
  expect(operator.log()).not.toContain(member.connection.token);
});
