import { test } from "@keelson/testing/vitest";
import { controllerOf, findCondition } from "@keelson/types";
import { Deployment, Namespace, Service } from "@keelson/types/builtin";
import { expect } from "vitest";
import { envOf, Gadget, gadget, withService } from "./manifests.ts";
import { runOperator, serve, setAvailable, waitForInstance, waitForWarning } from "./operator.ts";

const setPolicy = (cluster, policy, kind = Gadget, name = "one") =>
  cluster.patch(kind, name, {
    metadata: { annotations: { "keelson.dev/reconcile-policy": policy } },
  });

const childrenOf = (cluster) =>
  Promise.all([Deployment, Service].map((kind) => cluster.get(kind, "gadget-one")));
const uids = (objects) => objects.map(({ metadata }) => metadata.uid);

async function waitForOwner(cluster, { metadata: { uid } }) {
  for (const kind of [Deployment, Service]) {
    await cluster.waitFor(kind, "gadget-one", (seen) => controllerOf(seen)?.uid === uid);
  }
}

test.for(
  [
    ["detach-on-delete", "DetachOnDelete", "Background"],
    ["detach-on-delete", "DetachOnDelete", "Foreground"],
    ["skip", "Skip", "Background"],
    ["skip", "Skip", "Foreground"],
    ["detatch", "InvalidPolicy", "Foreground"],
  ].flatMap((row) => [
    [...row, "up"],
    [...row, "down"],
  ]),
)(
  "children survive under %s (%s): %s deletion, operator %s",
  async ([policy, reason, propagationPolicy, state], { cluster }) => {
    const operator = await serve(cluster, withService());
    await cluster.create(Gadget, gadget({}, "managed"));
    for (const name of ["one", "managed"]) await cluster.waitFor(Service, `gadget-${name}`);
    const children = await childrenOf(cluster);
    await setPolicy(cluster, policy);
    await waitForInstance(cluster, "ReconcilePolicy", reason);
    if (state === "down") await operator.stop();

    // The managed instance goes second, so its children show that the collector has been at work.
    for (const name of ["one", "managed"])
      await cluster.delete(Gadget, name, { propagationPolicy });
    await cluster.waitForGone(Gadget, "one");
    for (const kind of [Deployment, Service]) await cluster.waitForGone(kind, "gadget-managed");
    expect(uids(await childrenOf(cluster))).toEqual(uids(children));

    if (state === "down") await runOperator(cluster);
    await waitForOwner(cluster, await cluster.create(Gadget, gadget({})));
    expect(uids(await childrenOf(cluster))).toEqual(uids(children));
  },
);

test("skip changes nothing, keeps status fresh and says what it holds back", async ({
  cluster,
}) => {
  await serve(cluster, withService(), { a: 1 });
  await setAvailable(cluster);
  await waitForInstance(cluster, "Ready", "CONDITIONSOK");
  await setPolicy(cluster, "skip");
  expect((await waitForInstance(cluster, "ReconcilePolicy", "Skip")).message).not.toContain(
    "Held back",
  );
  expect(findCondition(await cluster.get(Gadget, "one"), "Ready").status).toBe("True");

  await cluster.patch(Gadget, "one", { spec: { a: 2 } });
  await cluster.delete(Service, "gadget-one");
  await setAvailable(cluster, "False", "Crashed");
  await waitForInstance(cluster, "DeploymentReady", "Crashed");
  const held = await cluster.waitFor(Gadget, "one", (seen) =>
    /update Deployment .*env\[name=A\].*create Service/.test(
      findCondition(seen, "ReconcilePolicy").message,
    ),
  );
  expect(findCondition(held, "Ready")).toMatchObject({
    status: "False",
    reason: "ChangesHeldBack",
  });
  expect(envOf(await cluster.get(Deployment, "gadget-one"))).toEqual({ A: "1" });
  expect(await cluster.find(Service, "gadget-one")).toBeUndefined();

  await waitForOwner(cluster, await setPolicy(cluster, "manage"));
  await cluster.waitFor(Deployment, "gadget-one", (seen) => envOf(seen).A === "2");
  await cluster.waitFor(Gadget, "one", (seen) => !findCondition(seen, "ReconcilePolicy"));
  await cluster.delete(Gadget, "one");
  await cluster.waitForGone(Deployment, "gadget-one");
});

test("detach-on-delete still applies edits and repairs drift", async ({ cluster }) => {
  await serve(cluster, {}, { a: 1 }, { defaultPolicy: "detach-on-delete" });
  await waitForInstance(cluster, "ReconcilePolicy", "DetachOnDelete");
  await cluster.patch(Gadget, "one", { spec: { a: 2 } });
  await cluster.waitFor(Deployment, "gadget-one", (seen) => envOf(seen).A === "2");
  await cluster.delete(Deployment, "gadget-one");
  expect(controllerOf(await cluster.waitFor(Deployment, "gadget-one"))).toBeUndefined();
});

test("a Namespace's policy takes effect at once, unless the instance has its own", async ({
  cluster,
}) => {
  await serve(cluster, withService());
  await cluster.waitFor(Service, "gadget-one");
  await setPolicy(cluster, "detach-on-delete", Namespace, cluster.namespace);
  await waitForInstance(cluster, "ReconcilePolicy", "DetachOnDelete");
  expect((await childrenOf(cluster)).map(controllerOf)).toEqual([undefined, undefined]);

  await setPolicy(cluster, "Skip", Namespace, cluster.namespace);
  expect((await waitForInstance(cluster, "ReconcilePolicy", "InvalidPolicy")).message).toContain(
    "on Namespace",
  );
  await waitForWarning(cluster, "InvalidPolicy");
  await waitForOwner(cluster, await setPolicy(cluster, "manage"));
});
