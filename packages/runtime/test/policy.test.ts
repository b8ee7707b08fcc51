import { RECONCILE_POLICY_ANNOTATION } from "@keelson/reconcile-policy";
import { test } from "@keelson/testing/vitest";
import { controllerOf, findCondition } from "@keelson/types";
import { ConfigMap, Namespace } from "@keelson/types/builtin";
import { beforeEach, expect } from "vitest";
import { controller, generationChanged, POLICY_CONDITION } from "../src/index.ts";
import { startManager, Widget, widget } from "./support.ts";

beforeEach(({ cluster }) => cluster.install(Widget));

const governed = ({ namespace }) =>
  controller("governed")
    .for(Widget, { namespace, predicate: generationChanged })
    .owns(ConfigMap, { namespace })
    .governed()
    .reconcile(async ({ metadata: { name }, spec }, { apply }) => {
      if (spec.text === "fail") throw new Error("cannot render");
      await apply(ConfigMap, { metadata: { name }, data: { text: spec.text } });
    });

const policy = (value) => ({ metadata: { annotations: { [RECONCILE_POLICY_ANNOTATION]: value } } });
const reports = (pattern) => (object) =>
  pattern.test(findCondition(object, POLICY_CONDITION)?.message ?? "");

test("a detached child outlives a foreground delete, and a new owner adopts it", async ({
  cluster,
}) => {
  const first = await startManager(cluster.client, [governed(cluster)]);
  await cluster.create(Widget, widget("a"));
  const child = await cluster.waitFor(ConfigMap, "a");
  // Protection does not depend on the reconcile working.
  await cluster.patch(Widget, "a", { ...policy("detach-on-delete"), spec: { text: "fail" } });
  await cluster.waitFor(Widget, "a", reports(/will outlive it/));
  await first.stop();
  await cluster.delete(Widget, "a", { propagationPolicy: "Foreground" });
  await cluster.waitForGone(Widget, "a");

  await using _ = await startManager(cluster.client, [governed(cluster)]);
  const owner = await cluster.create(Widget, widget("a"));
  const adopted = await cluster.waitFor(
    ConfigMap,
    "a",
    (map) => controllerOf(map)?.uid === owner.metadata.uid,
  );
  expect(adopted.metadata.uid).toBe(child.metadata.uid);
});

test("a Namespace's skip holds changes back and lists them, until it is lifted", async ({
  cluster,
}) => {
  await using _ = await startManager(cluster.client, [governed(cluster)]);
  await cluster.create(Widget, widget("a", { text: "old" }));
  await cluster.waitFor(ConfigMap, "a");
  await cluster.patch(Namespace, cluster.namespace, policy("skip"));
  await cluster.waitFor(Widget, "a", reports(/skip, set by the namespace/));
  await cluster.patch(Widget, "a", { spec: { text: "new" } });
  const held = await cluster.waitFor(Widget, "a", reports(/Held back/));
  expect(findCondition(held, POLICY_CONDITION).message).toMatch(
    /update ConfigMap \S+ \(data.text\)/,
  );
  expect((await cluster.get(ConfigMap, "a")).data.text).toBe("old");

  await cluster.patch(Namespace, cluster.namespace, policy(null));
  await cluster.waitFor(
    ConfigMap,
    "a",
    (map) => map.data.text === "new" && controllerOf(map) !== undefined,
  );
  await cluster.waitFor(Widget, "a", (object) => !findCondition(object, POLICY_CONDITION));
});

test("a typo is reported and creates nothing", async ({ cluster }) => {
  await using _ = await startManager(cluster.client, [governed(cluster)]);
  await cluster.create(Widget, widget("a", {}, policy("Manage").metadata));
  await cluster.waitFor(
    Widget,
    "a",
    reports(/"Manage" is not a known .* Held back: create ConfigMap/),
  );
  expect(await cluster.client.find(ConfigMap, "a")).toBeUndefined();
});
