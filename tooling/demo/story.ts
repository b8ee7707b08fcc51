import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ClusterRolloutPolicy } from "@keelson/rollout";
import { eventually, type ControlPlane } from "@keelson/testing";
import {
  CustomResourceDefinition,
  fieldAt,
  findCondition,
  qualifiedName,
  resource,
} from "@keelson/types";
import { Service, type Deployment } from "@keelson/types/builtin";
import { MEMBERS, type Stage } from "./stage.ts";
import {
  greetingOf,
  imageOf,
  isAvailable,
  STOREFRONT,
  storefrontOn,
  untilStorefront,
  watchInTurn,
} from "./storefront.ts";

const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });
const INSTANCE = { name: "storefront", namespace: "shop" };
const FOLLOW = "keelson rollout status shop --timeout 2m";
const quiet = { quiet: true };

const membersOf = ({ planes }: Stage) => MEMBERS.map((name) => planes[name]);
const image = (tag: string) => `example.com/shop:${tag}`;

async function release(stage: Stage, tag: string): Promise<void> {
  const patch = JSON.stringify({ spec: { workload: { fromImage: { repo: image(tag) } } } });
  await stage.run(`kubectl patch crdreg webapp --type merge -p '${patch}'`, quiet);
  await untilStorefront(stage.planes.hub, (deployment) => imageOf(deployment) === image(tag));
}

async function assertImages(stage: Stage, ...tags: string[]): Promise<void> {
  const fleet = await Promise.all(membersOf(stage).map(storefrontOn));
  assert.deepEqual(fleet.map(imageOf), tags.map(image));
}

async function becomeAWorkload(stage: Stage): Promise<void> {
  const { hub } = stage.planes;
  stage.step("Any CRD becomes a workload");
  await stage.run(
    "keelson apply -f examples/webapp-crd.yaml -f examples/webapp-registration.yaml -f examples/webapp.yaml",
  );
  await stage.check(
    "the WebApp became a Deployment and a Service, its spec in the environment",
    async () => {
      assert.equal(greetingOf(await untilStorefront(hub, isAvailable)), "Hello");
      await hub.waitFor(Service, STOREFRONT);
    },
  );
  await stage.run("kubectl -n shop set env deployment/webapp-storefront --list");
}

async function placeOnTheFleet(stage: Stage): Promise<void> {
  stage.step("Three members join, and a placement puts the workload on them");
  for (const name of MEMBERS) {
    const label = name === "west" ? " --label traffic=busy" : "";
    await stage.run(`keelson join ${name} --member-kubeconfig ${name}.kubeconfig${label}`, quiet);
  }
  await stage.run("kubectl wait memberclusters --all --for condition=Joined --timeout 1m", quiet);
  await stage.run("keelson apply -f examples/override.yaml -f examples/placement.yaml");
  await stage.run(FOLLOW);
  await stage.check("all three run it, and the override gives west 3 replicas", async () => {
    const replicas = [1, 1, 3];
    for (const [index, member] of membersOf(stage).entries()) {
      await untilStorefront(
        member,
        (live) => isAvailable(live) && live.spec?.replicas === replicas[index],
      );
      await member.client.get(Service, STOREFRONT);
    }
  });
}

async function rollOutAnEdit(stage: Stage): Promise<void> {
  const { east, north, hub } = stage.planes;
  const on = (name: string) => `kubectl --kubeconfig ${name}.kubeconfig -n shop`;
  const hasEdit = (deployment: Deployment) => greetingOf(deployment) === "Ahoy";
  stage.step("An edit rolls out one cluster at a time");
  stage.say("First someone sets a field by hand on east: its new Pods count only after 2 s.");
  await stage.run(
    `${on("east")} patch deployment webapp-storefront -p '{"spec":{"minReadySeconds":2}}'`,
    quiet,
  );
  const order = watchInTurn(membersOf(stage), hasEdit);
  order.catch(() => undefined); // awaited below
  await stage.run(
    `kubectl -n shop patch webapp storefront --type merge -p '{"spec":{"greeting":"Ahoy"}}'`,
    quiet,
  );
  await untilStorefront(hub, hasEdit);
  await stage.run(FOLLOW);
  await stage.check(
    "each cluster got the edit only once the one before was available",
    () => order,
  );
  await stage.check("the field set by hand survived the three-way merge", async () => {
    assert.equal((await storefrontOn(east)).spec?.minReadySeconds, 2);
  });

  const { generation } = (await storefrontOn(north)).metadata;
  await stage.run(`${on("north")} set env deployment/webapp-storefront GREETING=Oops`, quiet);
  await stage.check("drift in a managed field was repaired", () =>
    untilStorefront(
      north,
      (live) => live.metadata.generation !== generation && hasEdit(live) && isAvailable(live),
    ),
  );
}

async function stopABrokenRelease(stage: Stage): Promise<void> {
  stage.step("A broken image stops at the first cluster, and the fix replaces it");
  await release(stage, "broken");
  await untilStorefront(stage.planes.east, (deployment) => imageOf(deployment) === image("broken"));
  await stage.run("keelson rollout status shop --timeout 3s", { exitCode: 3 });
  await stage.check("north and west never got it", () =>
    assertImages(stage, "broken", "1.0", "1.0"),
  );
  await release(stage, "1.1");
  await stage.run(FOLLOW);
  await stage.check("the fix runs everywhere", () => assertImages(stage, "1.1", "1.1", "1.1"));
}

async function rollBackByItself(stage: Stage): Promise<void> {
  const { hub, east } = stage.planes;
  stage.step("With a rollout policy, a broken release is undone by itself");
  await stage.run("keelson apply -f examples/auto-rollback.yaml");
  await hub.waitFor(ClusterRolloutPolicy, "shop", ({ status }) => status?.lastAvailable);
  await release(stage, "broken");
  await stage.run(FOLLOW, { exitCode: 2 });
  await stage.check("east went back to 1.1, although the hub still says broken", async () => {
    await untilStorefront(east, (live) => imageOf(live) === image("1.1") && isAvailable(live));
    await assertImages(stage, "1.1", "1.1", "1.1");
    assert.equal(imageOf(await storefrontOn(hub)), image("broken"));
  });
  await release(stage, "1.1");
  await stage.run(FOLLOW, quiet);
}

async function detach(stage: Stage): Promise<void> {
  const { hub } = stage.planes;
  const everywhere = () => Promise.all([hub, ...membersOf(stage)].map(storefrontOn));
  stage.step("Under detach-on-delete, the workload outlives its instance");
  const before = await everywhere();
  await stage.run(
    "kubectl -n shop annotate webapp storefront keelson.dev/reconcile-policy=detach-on-delete",
    quiet,
  );
  await stage.run(
    "kubectl -n shop wait webapp storefront --for condition=ReconcilePolicy --timeout 1m",
    quiet,
  );
  await stage.run("kubectl -n shop delete webapp storefront --cascade=foreground");
  await stage.check(
    "the WebApp is gone, and the same Deployments run on all four clusters",
    async () => {
      assert.equal(await hub.client.find(WebApp, INSTANCE), undefined);
      for (const [index, live] of (await everywhere()).entries()) {
        assert.equal(live.metadata.uid, before[index]?.metadata.uid);
        assert.equal(live.metadata.deletionTimestamp, undefined);
        assert.equal(findCondition(live, "Available")?.status, "True");
      }
    },
  );
}

async function renderNodeConfigs(stage: Stage): Promise<void> {
  stage.step("Boot configs for the nodes of the next cluster");
  await stage.run("keelson cloudconfig render -f examples/nodes.yaml --out nodes");
  await stage.check("there are Ignition 3.3 configs for three masters and a pool", () => {
    const files = globSync("nodes/**/*.ign", { cwd: stage.folder });
    const roles = files.map((file) => /tccpn|tcnp/.exec(file)?.[0] ?? file);
    assert.deepEqual(roles.sort(), ["tccpn", "tccpn", "tccpn", "tcnp"]);
    for (const file of files) {
      const config: unknown = JSON.parse(readFileSync(join(stage.folder, file), "utf8"));
      assert.equal(fieldAt(config, ["ignition", "version"]), "3.3.0");
    }
  });
}

/** Installs the CRDs, and runs the operator beside the hub as its administrator. */
export async function startOperator(stage: Stage): Promise<void> {
  await stage.run("keelson crds | keelson apply -f -", quiet);
  stage.background(
    "keelson run --metrics-bind-address 0 --health-probe-bind-address 0",
    "operator.log",
  );
}

/** A CRD is served a moment after it is created, and many at once take longer. */
async function untilKindsAreServed({ client }: ControlPlane): Promise<void> {
  const { items } = await client.list(CustomResourceDefinition, { metadataOnly: true });
  await eventually(async () => {
    const served = (await client.discover({ refresh: true })).resources.map(qualifiedName);
    return items.every(({ metadata }) => served.includes(metadata.name));
  });
}

/** The main job, on a hub whose operator is running. It throws at the first untrue claim. */
export async function tellStory(stage: Stage): Promise<void> {
  await untilKindsAreServed(stage.planes.hub);
  await becomeAWorkload(stage);
  await placeOnTheFleet(stage);
  await rollOutAnEdit(stage);
  await stopABrokenRelease(stage);
  await rollBackByItself(stage);
  await detach(stage);
  await renderNodeConfigs(stage);
}
