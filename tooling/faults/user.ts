import { isAlreadyExists, isNotFound, type Client } from "@keelson/client";
import { NodeCluster, NodePool } from "@keelson/cloudconfig";
import { CRDRegistration } from "@keelson/reconciler";
import { eventually } from "@keelson/testing";
import type { AnyResource, ObjectRef } from "@keelson/types";
import { Deployment, Namespace, Secret } from "@keelson/types/builtin";
import { ClusterResourcePlacement, MemberCluster } from "@keelson/types/fleet";
import {
  App,
  definitionOf,
  DETACH,
  FOREIGN_PREFIX,
  Gadget,
  HOME,
  NODE_CLUSTER,
  PLACEMENT_NAMES,
  placementOn,
  PLANTED_SECRET,
  registrationOf,
  type PlacementName,
} from "./objects.ts";
import { Wishes } from "./wishes.ts";
import type { Member, Plane, World } from "./world.ts";

const ignoring = (test: (error: unknown) => boolean) => (error: unknown) => {
  if (!test(error)) throw error;
};

/** Edits the clusters over direct connections, and notes each wish before it takes effect. */
export class User {
  readonly wishes = new Wishes();
  readonly #world: World;
  readonly #hub: Client;
  #counter = 0;
  #latestRelease: Promise<unknown> = Promise.resolve();

  constructor(world: World) {
    this.#world = world;
    this.#hub = world.planes.hub.client;
  }

  async setUp(): Promise<void> {
    const { planes, hook } = this.#world;
    await planes.hub.install(definitionOf(App), definitionOf(Gadget));
    await this.#create(CRDRegistration, registrationOf(App, hook.url));
    await this.#create(CRDRegistration, registrationOf(Gadget));
    for (const name of [HOME, ...PLACEMENT_NAMES])
      await this.#create(Namespace, { metadata: { name } });
    await this.#create(NodeCluster, NODE_CLUSTER);
    const pool = { metadata: { name: "pool", namespace: HOME }, spec: { cluster: "nodes" } };
    await this.#create(NodePool, pool);
    for (const namespace of PLACEMENT_NAMES) {
      const stringData = { password: PLANTED_SECRET };
      await this.#create(Secret, { metadata: { name: "login", namespace }, stringData });
      await this.#create(App, { metadata: { name: "web", namespace }, spec: { revision: 0 } });
    }
    await this.restore();
  }

  /** Makes again what was lost with its CRD. */
  async restore(): Promise<void> {
    for (const [name, members] of this.wishes.placed) {
      if (members.length > 0)
        await this.#create(ClusterResourcePlacement, placementOn(name, members));
    }
    await this.#create(Gadget, {
      metadata: { name: "one", namespace: HOME },
      spec: { revision: 0 },
    });
  }

  async release(namespace: PlacementName, { broken = false } = {}): Promise<void> {
    const spec = { revision: ++this.#counter, broken };
    await this.#inTurn(() => this.#patch("hub", App, { name: "web", namespace }, { spec }));
  }

  async editPool(): Promise<void> {
    const spec = { labels: { "example.com/edit": `${++this.#counter}` } };
    await this.#patch("hub", NodePool, { name: "pool", namespace: HOME }, { spec });
  }

  async move(name: "moving" | "surging"): Promise<void> {
    const clusterNames: Member[] = this.wishes.isOn(name, "east") ? ["west"] : ["east"];
    this.wishes.place(name, clusterNames);
    await this.#patch(
      "hub",
      ClusterResourcePlacement,
      { name },
      { spec: { policy: { clusterNames } } },
    );
  }

  /** Deletes a placement, or makes it again if the deletion has finished. */
  async togglePlacement(name: "passing" | "detached"): Promise<void> {
    if (this.wishes.isOn(name, "east")) {
      this.wishes.place(name, []);
      await eventually(() => this.#hub.delete(ClusterResourcePlacement, name).then(() => true));
    } else if (!(await eventually(() => this.#hub.find(ClusterResourcePlacement, name)))) {
      this.wishes.place(name, ["east", "west"]);
      await this.#create(ClusterResourcePlacement, placementOn(name, ["east", "west"]));
    }
  }

  /** Deletes a namespace's second instance, or makes a new one. In `home` its children are protected. */
  async toggleInstance(namespace: "everywhere" | typeof HOME): Promise<void> {
    const name = this.wishes.extras.get(namespace);
    if (name) {
      this.wishes.dropExtra(namespace);
      const options = {
        propagationPolicy: namespace === HOME ? "Foreground" : "Background",
      } as const;
      await eventually(() => this.#hub.delete(App, { name, namespace }, options).then(() => true));
      return;
    }
    const annotations = namespace === HOME ? DETACH : undefined;
    const metadata = { name: `extra-${++this.#counter}`, namespace, annotations };
    this.wishes.extras.set(namespace, metadata.name);
    await this.#create(App, { metadata, spec: { revision: 0 } });
  }

  /** Writes a field that is not Keelson's, and which it must keep. */
  async annotate(plane: Plane): Promise<void> {
    const annotations = { [`${FOREIGN_PREFIX}${plane}`]: `${++this.#counter}` };
    const target = { name: "app-web", namespace: "everywhere" };
    await this.#patch(plane, Deployment, target, { metadata: { annotations } });
  }

  /** Changes a field that is Keelson's, and which it must repair without quoting it. */
  async tamper(member: Member): Promise<void> {
    const stringData = { password: `${PLANTED_SECRET}-${++this.#counter}` };
    await this.#patch(member, Secret, { name: "login", namespace: "everywhere" }, { stringData });
  }

  async leave(): Promise<void> {
    await eventually(() => this.#hub.delete(MemberCluster, "roaming").then(() => true));
  }

  async rejoin(): Promise<void> {
    const patience = { timeoutMs: 400_000 };
    await eventually(async () => !(await this.#hub.find(MemberCluster, "roaming")), patience);
    // The command goes through a fault proxy too, so it may take several tries.
    await eventually(() => this.#world.join("roaming"), patience);
  }

  /** Keeps releases in the order of their numbers, even while the hub restarts. */
  #inTurn(write: () => Promise<void>): Promise<void> {
    return (this.#latestRelease = this.#latestRelease.then(write, write));
  }

  async #create(kind: AnyResource, manifest: object): Promise<void> {
    await eventually(() =>
      this.#hub.create(kind, manifest as never).catch(ignoring(isAlreadyExists)),
    );
  }

  async #patch(plane: Plane, kind: AnyResource, target: ObjectRef, patch: object): Promise<void> {
    const { client } = this.#world.planes[plane];
    // A server that has only just started may not know a custom kind yet.
    const mayBeMissing = (error: unknown) => isNotFound(error) && !kind.group.includes(".");
    await eventually(() => client.patch(kind, target, patch).catch(ignoring(mayBeMissing)));
  }
}
