import type { Client } from "@keelson/client";
import { NodeCluster, NodePool } from "@keelson/cloudconfig";
import { CRDRegistration } from "@keelson/reconciler";
import { ClusterRolloutPolicy, ClusterStagedUpdateStrategy } from "@keelson/rollout";
import { eventually } from "@keelson/testing";
import { Deployment, Namespace, Secret, Service } from "@keelson/types/builtin";
import {
  ClusterResourcePlacement,
  ClusterResourcePlacementDisruptionBudget,
  MemberCluster,
  ResourceOverride,
} from "@keelson/types/fleet";
import { fleetingObjects } from "./fleeting.ts";
import {
  App,
  DEADLINE_SECONDS,
  definitionOf,
  DETACH,
  FOREIGN_PREFIX,
  Gadget,
  HOME,
  labelOverride,
  NODE_CLUSTER,
  PLACEMENT_NAMES,
  placementOn,
  PLANTED_SECRET,
  registrationOf,
  selectorOf,
  STAGES,
  TEAM,
  TUNING,
  type PlacementName,
} from "./objects.ts";
import { numberedNameIn, Wishes } from "./wishes.ts";
import type { Member, Plane, World } from "./world.ts";
import { create, patch, remove } from "./writes.ts";

const TUNED = { name: "tuning", namespace: "everywhere" };
const tuningAt = (level: number) =>
  labelOverride(selectorOf(Deployment, "app-web"), { [TUNING]: `${level}` });

/** Edits the clusters over direct connections, and notes each wish before it takes effect. */
export class User {
  readonly wishes = new Wishes();
  readonly #world: World;
  readonly #hub: Client;
  readonly #telling = new Set<PlacementName>();
  #counter = 0;
  #latestRelease: Promise<unknown> = Promise.resolve();

  constructor(world: World) {
    this.#world = world;
    this.#hub = world.planes.hub.client;
  }

  async setUp(): Promise<void> {
    const { planes, hook } = this.#world;
    await planes.hub.install(definitionOf(App), definitionOf(Gadget));
    await create(this.#hub, CRDRegistration, registrationOf(App, hook.url));
    await create(this.#hub, CRDRegistration, registrationOf(Gadget));
    for (const name of [HOME, ...PLACEMENT_NAMES])
      await create(this.#hub, Namespace, { metadata: { name } });
    await create(this.#hub, NodeCluster, NODE_CLUSTER);
    const pool = { metadata: { name: "pool", namespace: HOME }, spec: { cluster: "nodes" } };
    await create(this.#hub, NodePool, pool);
    for (const namespace of PLACEMENT_NAMES) {
      const stringData = { password: PLANTED_SECRET };
      await create(this.#hub, Secret, { metadata: { name: "login", namespace }, stringData });
      await create(this.#hub, App, { metadata: { name: "web", namespace }, spec: { revision: 0 } });
    }
    for (const { client } of [planes.hub, planes.east, planes.west])
      await create(client, Namespace, { metadata: { name: TEAM } });
    await create(this.#hub, ResourceOverride, { metadata: TUNED, spec: tuningAt(0) });
    for (const [kind, name, spec] of [
      [
        ClusterRolloutPolicy,
        "guarded",
        { autoRollback: true, progressDeadlineSeconds: DEADLINE_SECONDS },
      ],
      [ClusterStagedUpdateStrategy, "staged", { stages: STAGES }],
      [ClusterResourcePlacementDisruptionBudget, "evicted", { minAvailable: 1 }],
    ] as const)
      await create(this.#hub, kind, { metadata: { name }, spec });
    await this.restore();
  }

  /** Makes again what was lost with its CRD. */
  async restore(): Promise<void> {
    for (const [name, members] of this.wishes.placed) {
      if (members.length > 0)
        await create(this.#hub, ClusterResourcePlacement, placementOn(name, members));
    }
    await create(this.#hub, Gadget, {
      metadata: { name: "one", namespace: HOME },
      spec: { revision: 0 },
    });
  }

  /** Resolves to the new revision's number. */
  async release(
    namespace: PlacementName,
    { broken = false, returnsTo }: { broken?: boolean; returnsTo?: number } = {},
  ): Promise<number> {
    const spec = { revision: ++this.#counter, broken };
    if (returnsTo) this.wishes.waysBack.set(spec.revision, returnsTo);
    await this.#inTurn(() => patch(this.#hub, App, { name: "web", namespace }, { spec }));
    return spec.revision;
  }

  async editOverride(): Promise<void> {
    await patch(this.#hub, ResourceOverride, TUNED, { spec: tuningAt(++this.#counter) });
  }

  /** Makes a namespaced placement with all that it places, and deletes the oldest but two. */
  async replaceFleeting(): Promise<void> {
    const { fleeting } = this.wishes;
    const name = this.newName("fleeting");
    fleeting.push(name);
    for (const [kind, manifest] of fleetingObjects(name)) await create(this.#hub, kind, manifest);
    for (const old of fleeting.splice(0, fleeting.length - 2)) {
      this.wishes.drop(old);
      for (const [kind] of fleetingObjects(old).toReversed())
        await remove(this.#hub, kind, { name: old, namespace: TEAM });
    }
  }

  async editPool(): Promise<void> {
    const spec = { labels: { "example.com/edit": `${++this.#counter}` } };
    await patch(this.#hub, NodePool, { name: "pool", namespace: HOME }, { spec });
  }

  async move(name: "moving" | "surging"): Promise<void> {
    const clusterNames: Member[] = this.wishes.isOn(name, "east") ? ["west"] : ["east"];
    this.wishes.place(name, clusterNames);
    await patch(
      this.#hub,
      ClusterResourcePlacement,
      { name },
      { spec: { policy: { clusterNames } } },
    );
  }

  /** Deletes a placement, or makes it again if the deletion has finished. */
  async togglePlacement(name: "passing" | "detached"): Promise<void> {
    if (this.wishes.isOn(name, "east")) {
      this.wishes.place(name, []);
      await remove(this.#hub, ClusterResourcePlacement, name);
    } else if (!(await eventually(() => this.#hub.find(ClusterResourcePlacement, name)))) {
      this.wishes.place(name, ["east", "west"]);
      await create(this.#hub, ClusterResourcePlacement, placementOn(name, ["east", "west"]));
    }
  }

  /** Makes again the placements that come and go, since each has watches of its own. */
  async placeAll(): Promise<void> {
    for (const name of ["passing", "detached"] as const)
      if (!this.wishes.isOn(name, "east")) await this.togglePlacement(name);
  }

  /** Deletes a namespace's second instance, or makes a new one. In `home` its children are protected. */
  async toggleInstance(namespace: "everywhere" | typeof HOME): Promise<void> {
    const name = this.wishes.extras.get(namespace);
    if (name) {
      this.wishes.extras.delete(namespace);
      if (namespace !== HOME) this.wishes.drop(name);
      const propagationPolicy = namespace === HOME ? "Foreground" : "Background";
      await remove(this.#hub, App, { name, namespace }, { propagationPolicy });
      return;
    }
    const annotations = namespace === HOME ? DETACH : undefined;
    const metadata = { name: this.newName("extra"), namespace, annotations };
    this.wishes.extras.set(namespace, metadata.name);
    await create(this.#hub, App, { metadata, spec: { revision: 0 } });
  }

  /**
   * Writes a field that is not Keelson's, and which it must keep. An annotation would move the
   * Deployment's generation, and so make its cluster unavailable for a moment.
   */
  async label(plane: Plane): Promise<void> {
    const labels = { [`${FOREIGN_PREFIX}${plane}`]: `${++this.#counter}` };
    const target = { name: "app-web", namespace: "everywhere" };
    await patch(this.#world.planes[plane].client, Deployment, target, { metadata: { labels } });
  }

  /** Changes a field that is Keelson's, and which it must repair without quoting it. */
  async tamper(member: Member): Promise<void> {
    const stringData = { password: `${PLANTED_SECRET}-${++this.#counter}` };
    await patch(
      this.#world.planes[member].client,
      Secret,
      { name: "login", namespace: "everywhere" },
      { stringData },
    );
  }

  async leave(): Promise<void> {
    await remove(this.#hub, MemberCluster, "roaming");
  }

  async rejoin(): Promise<void> {
    const patience = { timeoutMs: 400_000 };
    await eventually(async () => !(await this.#hub.find(MemberCluster, "roaming")), patience);
    // The command goes through a fault proxy too, so it may take several tries.
    await eventually(() => this.#world.join("roaming"), patience);
  }

  /** Goes through a story, unless one about the same placement is still under way. */
  async tell(about: PlacementName, story: () => Promise<void>): Promise<void> {
    if (this.#telling.has(about)) return;
    this.#telling.add(about);
    await story().finally(() => this.#telling.delete(about));
  }

  newName(prefix: string): string {
    return `${prefix}-n${++this.#counter}`;
  }

  /** Deletes what Keelson has left behind by design, or the clusters would fill up. */
  async tidy(): Promise<void> {
    for (const { client } of [this.#world.planes.hub, this.#world.planes.roaming]) {
      for (const kind of [Deployment, Service]) {
        for (const { metadata } of (await client.list(kind)).items) {
          const name = numberedNameIn(metadata.name);
          if (!name || metadata.ownerReferences?.length) continue;
          this.wishes.drop(name);
          await remove(client, kind, metadata);
        }
      }
    }
  }

  /** Keeps releases in the order of their numbers, even while the hub restarts. */
  #inTurn(write: () => Promise<void>): Promise<void> {
    return (this.#latestRelease = this.#latestRelease.then(write, write));
  }
}
