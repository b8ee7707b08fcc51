import { startControlPlane, type ControlPlane } from "@keelson/testing";
import { currentCondition, findCondition, type ObjectRef, type StringMap } from "@keelson/types";
import { AppliedWork, MemberCluster, scopeOf, type Placement } from "@keelson/types/fleet";
import {
  asInstalled,
  installCrds,
  keelson,
  startDaemon,
  startOperator,
  type Daemon,
} from "./keelson.ts";

/** One real member cluster. */
export interface MemberOptions {
  readonly labels?: StringMap;
  /** Runs `keelson agent` for it, with the rights that `join --pull` grants and no more. */
  readonly pull?: boolean;
}

export interface FleetOptions<Name extends string> {
  readonly members: Record<Name, MemberOptions>;
  /** The hub's controller groups, `fleet` by default. */
  readonly controllers?: string;
  /** More flags for `keelson run`. */
  readonly flags?: readonly string[];
}

/** A hub whose operator has its installed rights, and joined members. Nodes are simulated. */
export interface Fleet<Name extends string = string> extends AsyncDisposable {
  readonly hub: ControlPlane;
  readonly members: Record<Name, ControlPlane>;
  readonly operator: Daemon;
  readonly agents: Partial<Record<Name, Daemon>>;
  /** Runs a `keelson` command against the hub, and resolves to what it printed. */
  keelson(this: void, ...args: readonly string[]): Promise<string>;
  /** Stops the operator. `startOperator` starts another. */
  stopOperator(this: void, signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
  startOperator(this: void, ...moreFlags: readonly string[]): void;
  /** Gives the operator its rights again, after `keelson uninstall`. */
  reinstall(this: void): Promise<void>;
  /** Waits for a condition of a placement's current generation. The type has no kind in front. */
  waitForPlacement(
    this: void,
    placement: string | ObjectRef,
    type?: string,
    status?: string,
  ): Promise<Placement>;
  stop(): Promise<void>;
}

/** Stands in for the agent's Pod, which a simulated node does not really run. */
async function startAgent(member: ControlPlane): Promise<Daemon> {
  const account = { name: "keelson-agent", namespace: "keelson-system" };
  const kubeconfig = member.writeKubeconfig(await member.connectionFor(account));
  return startDaemon("agent", "--kubeconfig", kubeconfig);
}

/** Starts real control planes, and joins them with the commands that a user would type. */
export async function startFleet<Name extends string>(
  options: FleetOptions<Name>,
): Promise<Fleet<Name>> {
  const { controllers = "fleet", flags = [] } = options;
  await using started = new AsyncDisposableStack();
  const hub = started.use(await startControlPlane({ garbageCollection: true }));
  const onHub = (...args: readonly string[]) => keelson(...args, "--kubeconfig", hub.kubeconfig);
  await installCrds(hub, controllers);
  let account = await asInstalled(hub, controllers);
  let operator = startOperator(account, controllers, ...flags);
  started.defer(() => operator.stop("SIGKILL"));

  const members = {} as Record<Name, ControlPlane>;
  const agents: Partial<Record<Name, Daemon>> = {};
  for (const name of Object.keys(options.members) as Name[]) {
    const { labels = {}, pull } = options.members[name];
    const member = (members[name] = started.use(await startControlPlane({ nodes: 1 })));
    // Through the plane, which then helps its garbage collector to notice the kind.
    await member.install(AppliedWork);
    const labelFlags = Object.entries(labels).map(([key, value]) => `--label=${key}=${value}`);
    const mode = pull ? ["--pull"] : [];
    await onHub("join", name, "--member-kubeconfig", member.kubeconfig, ...labelFlags, ...mode);
    if (pull)
      agents[name] = started.adopt(await startAgent(member), (agent) => agent.stop("SIGKILL"));
  }
  for (const name of Object.keys(members)) {
    await hub.waitFor(
      MemberCluster,
      name,
      (cluster) => findCondition(cluster, "Healthy")?.status === "True",
    );
  }

  const running = started.move();
  running.defer(() => operator.stop("SIGKILL")); // before the members, or it would log their end
  return {
    hub,
    members,
    agents,
    get operator() {
      return operator;
    },
    keelson: onHub,
    stopOperator: (signal) => operator.stop(signal),
    startOperator(...moreFlags) {
      operator = startOperator(account, controllers, ...flags, ...moreFlags);
    },
    async reinstall() {
      account = await asInstalled(hub, controllers);
    },
    waitForPlacement(placement, type = "Available", status = "True") {
      const ref = typeof placement === "string" ? { name: placement } : placement;
      const { Placement } = scopeOf(ref);
      return hub.waitFor(
        Placement,
        ref,
        (live) => currentCondition(live, `${live.kind}${type}`)?.status === status,
      );
    },
    stop: () => running.disposeAsync(),
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
