import { join } from "node:path";
import { parseManifests } from "@keelson/apply/manifests";
import { CRDRegistration } from "@keelson/reconciler";
import { startControlPlane } from "@keelson/testing";
import { CustomResourceDefinition, describeObject, resource } from "@keelson/types";
import { ClusterRole, Deployment, Namespace, Pod, Role } from "@keelson/types/builtin";
import { AppliedWork } from "@keelson/types/fleet";
import { expect, test } from "vitest";
import { keelson } from "./keelson.ts";
import { ROOT, run, scratch, tools } from "./tools.ts";

const CHART = join(ROOT, "apps/operator/dist/chart");
const EXAMPLES = join(ROOT, "apps/operator/examples");
const OPERATOR = { name: "keelson", namespace: "keelson-system" };
const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });

async function helmFor(context, kubeconfig = "/dev/null") {
  const program = join(await tools(context, "helm"), "helm");
  const env = { HOME: scratch(), KUBECONFIG: kubeconfig };
  return async (...args) => (await run(program, args, { env, maxBuffer: Infinity })).stdout;
}

function byName(yaml) {
  const objects = parseManifests(yaml, "output").map(({ object }) => object);
  return Object.fromEntries(objects.map((object) => [describeObject(object), object]));
}

test.for([
  { values: [], flags: ["--controllers=workloads,fleet,cloudconfig"] },
  {
    values: [
      "--set=controllers={workloads},shards=3,replicas=5,image=a/b:1,args={--cluster-domain=x}",
    ],
    flags: "--controllers workloads --shards 3 --replicas 5 --image a/b:1 --cluster-domain x".split(
      " ",
    ),
  },
])("the chart gives what keelson install $flags gives", async ({ values, flags }, context) => {
  const helm = await helmFor(context);
  const chart = byName(await helm("template", "keelson", CHART, "-n", "007", ...values));
  const printed = await keelson("install", "--dry-run", "-o", "yaml", "-n", "007", ...flags);
  const { "Namespace 007": namespace, ...expected } = byName(printed);
  expect(namespace).toBeDefined();
  expect(Object.keys(chart).sort()).toEqual(Object.keys(expected).sort());
  expect(chart).toMatchObject(expected);
});

test("the chart refuses a mistyped value, and can carry the alerts", async (context) => {
  const helm = await helmFor(context);
  await expect(helm("template", CHART, "--set=replica=3")).rejects.toThrow("replica");
  const values = "--set=monitoring=true,controllers={workloads}";
  expect(await helm("template", CHART, values)).toContain("KeelsonHasNoLeader");
});

test("install, upgrade, uninstall, and the same with Helm", async (context) => {
  await using plane = await startControlPlane();
  const helm = await helmFor(context, plane.kubeconfig);
  const { client } = plane;
  const cli = (...args) => keelson(...args, "--kubeconfig", plane.kubeconfig);
  const install = (...flags) => cli("install", "--controllers=workloads", ...flags);

  await cli("install", "--controllers=workloads,cloudconfig");
  expect(await cli("install", "--controllers=workloads,cloudconfig")).not.toMatch(
    /created|configured/,
  );
  await expect(install("-n", "other")).rejects.toThrow("installed in keelson-system");
  await expect(cli("uninstall", "-n", "other")).rejects.toThrow("is in keelson-system");

  // An upgrade keeps what others added, and takes back the rights that are no longer needed.
  await plane.kubectl("-n", OPERATOR.namespace, "set", "env", "deployment/keelson", "MINE=1");
  await install("--image=keelson:next", "--working-namespaces=default");
  const { spec } = (await client.get(Deployment, OPERATOR)).spec!.template;
  expect(spec?.containers).toMatchObject([{ image: "keelson:next", env: [{ name: "MINE" }] }]);
  expect(await client.find(ClusterRole, "keelson-cloudconfig")).toBeUndefined();
  await client.get(Role, { name: "keelson-workloads", namespace: "default" });

  const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
  await client.patch(Namespace, OPERATOR.namespace, { metadata: { labels } });
  await client.create(Pod, { metadata: OPERATOR, spec }, { dryRun: true });

  const files = ["-crd", "-registration", ""].map((part) => `-f${EXAMPLES}/webapp${part}.yaml`);
  await cli("apply", ...files);
  const instance = { name: "storefront", namespace: "shop" };
  const finalizers = ["scoby.triggermesh.io/finalizer", "example.com/theirs"];
  await client.patch(WebApp, instance, { metadata: { finalizers } });
  await cli("uninstall");
  expect((await client.get(WebApp, instance)).metadata.finalizers).toEqual(["example.com/theirs"]);
  expect(await client.find(ClusterRole, "keelson-workloads")).toBeUndefined();
  await client.get(CRDRegistration, "webapp");

  const crd = CRDRegistration.crd().metadata.name;
  await plane.install(AppliedWork);
  await client.create(AppliedWork, {
    metadata: { name: "placed" },
    spec: { workName: "placed", workNamespace: "fleet-member-here" },
  });
  await cli("uninstall", "--delete-crds");
  const ledgers = await client.get(CustomResourceDefinition, AppliedWork.crd().metadata.name);
  expect(ledgers.metadata.deletionTimestamp).toBeUndefined();
  await plane.waitForGone(CustomResourceDefinition, crd);
  await client.get(WebApp, instance);

  const release = ["keelson", "-n", OPERATOR.namespace];
  await helm("install", ...release, CHART, "--set=controllers={workloads}");
  await helm("upgrade", ...release, CHART, "--reuse-values", "--set=replicas=3");
  expect((await client.get(Deployment, OPERATOR)).spec?.replicas).toBe(3);
  await expect(install()).rejects.toThrow("use helm upgrade");
  await helm("uninstall", ...release);
  expect(await client.find(Deployment, OPERATOR)).toBeUndefined();
  await client.get(CustomResourceDefinition, crd);
});
