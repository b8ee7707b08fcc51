import { startControlPlane, startFaultProxy, type ControlPlane } from "@keelson/testing";
import { ClusterRoleBinding, Secret } from "@keelson/types/builtin";
import { AppliedWork } from "@keelson/types/fleet";
import { installCrds, keelson } from "../e2e/keelson.ts";
import { Replica } from "./replica.ts";
import { startAws, startHook } from "./services.ts";

export const OPERATOR_NAMESPACE = "keelson-system";
export const SHARDS = 4;

/** The hub pushes to `east` and `roaming`, and `west` pulls. Only `roaming` ever leaves. */
export const MEMBERS = ["east", "west", "roaming"] as const;
export type Member = (typeof MEMBERS)[number];

export const PLANES = ["hub", ...MEMBERS] as const;
export type Plane = (typeof PLANES)[number];

/** Every way from a Keelson process to an API server, and the server at its end. */
export const LINKS = {
  "first-hub": "hub",
  "second-hub": "hub",
  "agent-hub": "hub",
  "agent-west": "west",
  "push-east": "east",
  "push-roaming": "roaming",
} as const;
export type Link = keyof typeof LINKS;

export type World = Awaited<ReturnType<typeof startWorld>>;

async function eachOf<K extends string, V>(keys: readonly K[], make: (key: K) => Promise<V>) {
  const entries = await Promise.all(keys.map(async (key) => [key, await make(key)]));
  return Object.fromEntries(entries) as Record<K, V>;
}

async function newAdministratorToken(plane: ControlPlane): Promise<string> {
  await plane.client.apply(ClusterRoleBinding, {
    metadata: { name: "hub" },
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "cluster-admin" },
    subjects: [{ kind: "ServiceAccount", name: "hub", namespace: "default" }],
  });
  return (await plane.connectionFor("hub")).token ?? "";
}

/** Real control planes, two sharded operator replicas and an agent, with a fault proxy on each link. */
export async function startWorld() {
  await using started = new AsyncDisposableStack();
  const planes = await eachOf(PLANES, async (name) =>
    started.use(
      await startControlPlane(name === "hub" ? { garbageCollection: true } : { nodes: 1 }),
    ),
  );
  const { hub, west } = planes;
  const links = await eachOf(Object.keys(LINKS) as Link[], async (name) =>
    started.use(await startFaultProxy(planes[LINKS[name]])),
  );
  const hook = started.use(await startHook());
  const aws = started.use(await startAws());
  await installCrds(hub, "workloads,fleet,cloudconfig");
  await Promise.all(MEMBERS.map((name) => planes[name].install(AppliedWork)));

  const onHub = (...args: readonly string[]) => keelson(...args, "--kubeconfig", hub.kubeconfig);
  function join(name: Member) {
    const way =
      name === "west"
        ? [west.kubeconfig, "--pull", `--hub-server=${links["agent-hub"].connection.server}`]
        : [links[`push-${name}`].kubeconfig];
    return onHub("join", name, "--member-kubeconfig", ...way);
  }
  for (const name of MEMBERS) await join(name);

  const { token } = await west.connectionFor({
    name: "keelson-agent",
    namespace: OPERATOR_NAMESPACE,
  });
  const agentConfig = west.writeKubeconfig({ ...links["agent-west"].connection, token });
  const operator = (link: Link) =>
    new Replica("run", `--shards=${SHARDS}`, `--kubeconfig=${links[link].kubeconfig}`);
  const replicas = {
    first: started.use(operator("first-hub")),
    second: started.use(operator("second-hub")),
    /** Runs only now and then, to make shards change hands. */
    third: started.use(operator("second-hub")),
    agent: started.use(new Replica("agent", `--kubeconfig=${agentConfig}`)),
  };
  for (const name of ["first", "second", "agent"] as const) await replicas[name].start();

  /** Every token that Keelson has been given. */
  const tokens = new Set([
    token ?? "",
    ...PLANES.map((name) => planes[name].connection.token ?? ""),
  ]);

  /** Gives the hub another token for `east`: a new one, or one that the server refuses. */
  async function setEastToken(state: "valid" | "expired") {
    const valid = await newAdministratorToken(planes.east);
    tokens.add(valid);
    const data = { token: btoa(state === "valid" ? valid : `${valid}-expired`) };
    const secret = { name: "member-credentials-east", namespace: OPERATOR_NAMESPACE };
    await hub.client.patch(Secret, secret, { data });
  }

  const running = started.move();
  return {
    planes,
    links,
    replicas,
    hook,
    aws,
    tokens,
    onHub,
    join,
    setEastToken,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
