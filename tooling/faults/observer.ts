import { NodeCluster, NodePool } from "@keelson/cloudconfig";
import { CRDRegistration } from "@keelson/reconciler";
import { ClusterRolloutPolicy, ClusterStagedUpdateRun } from "@keelson/rollout";
import { describeObject, fieldAt, type AnyResource, type KubeObject } from "@keelson/types";
import { Deployment, Event, Namespace, Secret, Service } from "@keelson/types/builtin";
import {
  AppliedWork,
  ClusterResourceBinding,
  ClusterResourcePlacement,
  InternalMemberCluster,
  MemberCluster,
  ResourceBinding,
  ResourceOverride,
  ResourcePlacement,
  Work,
  type Binding,
} from "@keelson/types/fleet";
import { Budgets } from "./budgets.ts";
import { follow, type Sighting } from "./follow.ts";
import {
  App,
  FOREIGN_PREFIX,
  HOME,
  PLACEMENT_NAMES,
  PLANTED_SECRET,
  releaseIn,
  TEAM,
  TUNING,
} from "./objects.ts";
import type { Wishes } from "./wishes.ts";
import { MEMBERS, PLANES, type Plane, type World } from "./world.ts";

export type Invariant =
  | "wanted objects stay"
  | "foreign fields survive"
  | "maxUnavailable"
  | "maxSurge"
  | "revisions only advance"
  | "stages wait"
  | "converges"
  | "goes silent"
  | "secrets stay hidden"
  | "stays flat"
  | "nothing crashes";

export interface Violation {
  readonly invariant: Invariant;
  readonly message: string;
}

const WITH_STATUS = [
  ClusterResourcePlacement,
  ClusterResourceBinding,
  ResourcePlacement,
  ResourceBinding,
  ResourceOverride,
  ClusterRolloutPolicy,
  ClusterStagedUpdateRun,
  Work,
  MemberCluster,
  InternalMemberCluster,
  App,
  CRDRegistration,
  NodeCluster,
  NodePool,
];

const isUsers = ({ metadata: { name, namespace = name } }: KubeObject) =>
  [HOME, TEAM, ...PLACEMENT_NAMES].includes(namespace);

/** Checks what must hold at every moment, over connections that no fault proxy stands in. */
export class Observer implements Disposable {
  readonly violations: Violation[] = [];
  readonly budgets = new Budgets();
  /** How many changes it has seen. */
  sightings = 0;
  /** How often it has seen a member return to an earlier revision, as the user wished. */
  returns = 0;
  onViolation: ((violation: Violation) => void) | undefined;
  readonly #world: World;
  readonly #wishes: Wishes;
  readonly #stopping = new AbortController();
  readonly #revisions = new Map<string, number>();
  readonly #abandoned = new Set<string>();
  readonly #brokenOn = new Map<number, Set<Plane>>();

  constructor(world: World, wishes: Wishes) {
    this.#world = world;
    this.#wishes = wishes;
    for (const plane of PLANES) {
      for (const kind of [Namespace, Deployment, Service, Secret])
        this.#follow(plane, kind, (sighting) => this.#checkWorkload(plane, sighting));
      this.#follow(plane, Event, ({ after }) => this.scan(`an event on ${plane}`, after));
    }
    for (const kind of WITH_STATUS) this.#followStatus("hub", kind);
    for (const member of MEMBERS) this.#followStatus(member, AppliedWork);
    this.#follow("hub", ClusterResourceBinding, (sighting) => {
      const breach = this.budgets.judge(sighting as Sighting<Binding>, wishes);
      if (breach) this.report(...breach);
    });
  }

  report(invariant: Invariant, message: string): void {
    if (this.violations.some((known) => known.message === message)) return;
    this.violations.push({ invariant, message });
    this.onViolation?.({ invariant, message });
  }

  /** Looks for the planted Secret value and for tokens, as they are and in base64. */
  scan(where: string, content: unknown): void {
    const text = typeof content === "string" ? content : (JSON.stringify(content) ?? "");
    for (const secret of [PLANTED_SECRET, ...this.#world.tokens]) {
      if (!text.includes(secret) && !text.includes(btoa(secret).slice(0, -4))) continue;
      this.report("secrets stay hidden", `a secret value is in ${where}`);
    }
  }

  [Symbol.dispose](): void {
    this.#stopping.abort();
  }

  #follow(plane: Plane, kind: AnyResource, check: (sighting: Sighting) => void): void {
    void follow(this.#world.planes[plane].client, kind, this.#stopping.signal, (sighting) => {
      this.sightings++;
      try {
        check(sighting);
      } catch (error) {
        this.report("nothing crashes", `the observer failed on a ${kind.kind}: ${String(error)}`);
      }
    });
  }

  #followStatus(plane: Plane, kind: AnyResource): void {
    this.#follow(plane, kind, ({ after }) =>
      this.scan(`the status of a ${kind.kind}`, fieldAt(after, ["status"])),
    );
  }

  #checkWorkload(plane: Plane, { before, after }: Sighting): void {
    const object = (after ?? before) as KubeObject;
    if (!isUsers(object)) return;
    const what = `${describeObject(object)} on ${plane}`;
    const isGoing = !after || after.metadata.deletionTimestamp;
    if (before && !before.metadata.deletionTimestamp && isGoing) {
      if (!this.#wishes.excuses(plane, object))
        this.report("wanted objects stay", `${what} was deleted`);
    }
    if (!after) return;

    const hasLost = (label: string) =>
      Number(after.metadata.labels?.[label] ?? 0) < Number(before?.metadata.labels?.[label] ?? 0);
    const key = `${FOREIGN_PREFIX}${plane}`;
    if (hasLost(key)) this.report("foreign fields survive", `${what} lost ${key}`);
    if (hasLost(TUNING)) this.report("revisions only advance", `${what} lost its latest override`);
    if (after.kind === Deployment.kind) this.#checkRelease(plane, after as Deployment, what);
  }

  #checkRelease(plane: Plane, deployment: Deployment, what: string): void {
    const { revision, isBroken } = releaseIn(deployment);
    const previous = this.#revisions.get(what) ?? 0;
    this.#revisions.set(what, revision);
    if (plane !== "hub" && this.#wishes.waysBack.get(previous) === revision) {
      this.#abandoned.add(`${what} ${previous}`);
      this.returns++;
    } else if (!(revision >= previous) || this.#abandoned.has(`${what} ${revision}`)) {
      this.report("revisions only advance", `${what} went from ${previous} to ${revision}`);
    }
    const isStaged = plane !== "hub" && deployment.metadata.namespace === "staged";
    if (isStaged && !(revision <= (this.#wishes.staged[plane] ?? -1)))
      this.report("stages wait", `${what} got ${revision} before its turn`);
    // The members' own word, whatever the bindings say. One that joins gets the newest at once.
    if (!isBroken || plane === "hub" || plane === "roaming") return;
    const reached = this.#brokenOn.getOrInsert(revision, new Set()).add(plane);
    if (reached.size > 1)
      this.report("maxUnavailable", `the broken revision ${revision} reached two members`);
  }
}
