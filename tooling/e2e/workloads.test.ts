import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { parseManifests, readManifests } from "@keelson/apply/manifests";
import { startControlPlane } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { resource } from "@keelson/types";
import { Deployment, Namespace } from "@keelson/types/builtin";
import { afterEach, expect, vi } from "vitest";
import { installCrds, keelson, startOperator } from "./keelson.ts";

const root = join(import.meta.dirname, "../..");
const example = (name) => join(root, `apps/operator/examples/${name}.yaml`);
const files = ["webapp-crd", "webapp-registration", "webapp"].map(example);
const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });
const failure = (...args) => keelson(...args).catch((error) => error);

afterEach(() => void vi.unstubAllEnvs());

test("render prints YAML or one List, as the library's example does", async () => {
  const yaml = await keelson("render", "-f", ...files);
  const list = JSON.parse(
    await keelson("render", ...files.flatMap((file) => ["-f", file]), "-o", "json"),
  );
  expect(list).toMatchObject({
    kind: "List",
    items: [{ kind: "Deployment" }, { kind: "Service" }],
  });
  expect(parseManifests(yaml, "output").map(({ object }) => object)).toEqual(list.items);

  const readme = join(root, "packages/reconciler/examples/readme.ts");
  const { stdout } = await promisify(execFile)(process.execPath, [readme, ...files]);
  expect(stdout.trim()).toBe(yaml.trim());
});

test("render prints nothing but the cause when an input is wrong", async () => {
  expect(await failure("render", "-f", ...files.slice(1))).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/webapp-registration.yaml.*CRDRegistration webapp: spec.crd/),
  });
});

test("the guide's example runs under Scoby's variables, and a diff previews its change", async () => {
  await using plane = await startControlPlane();
  const { client } = plane;
  await installCrds(plane, "workloads");
  await plane.install((await readManifests([files[0]]))[0].object);
  await plane.kubectl("apply", "-f", files[1], "-f", files[2]);
  await client.create(WebApp, { metadata: { name: "elsewhere" } });
  vi.stubEnv("WORKING_NAMESPACES", "shop");
  vi.stubEnv("CLUSTER_DOMAIN", "k8s.example");
  vi.stubEnv("SCOBY_NAMESPACE", "triggermesh");
  await using _operator = startOperator(plane, "workloads");

  const storefront = { name: "storefront", namespace: "shop" };
  const { status } = await plane.waitFor(WebApp, storefront, (seen) => seen.status);
  expect(status.address.url).toBe("http://webapp-storefront.shop.svc.k8s.example");
  expect((await client.list(Deployment)).items).toHaveLength(1);

  const diff = ["render", "--diff", "--kubeconfig", plane.kubeconfig];
  expect(await keelson(...diff)).toBe("Workloads: 0 would restart, 1 unchanged.\n");
  const next = example("webapp-registration-rules");
  await client.create(Namespace, { metadata: { name: "triggermesh" } });
  await plane.kubectl(
    "-n",
    "triggermesh",
    "create",
    "configmap",
    "logging",
    "--from-literal=level=debug",
  );
  expect(await failure(...diff, "-f", next)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /^WebApp shop\/storefront: would restart\n[^]*LOG_LEVEL[^]*1 would restart/,
    ),
  });

  await plane.kubectl("apply", "-f", next);
  await plane.waitFor(Deployment, { name: "webapp-storefront", namespace: "shop" }, ({ spec }) =>
    spec.template.spec.containers[0].env.some(({ value }) => value === "debug"),
  );
  expect(await keelson(...diff)).toContain("0 would restart");
});

test("a misspelt DEFAULT_RECONCILE_POLICY stops start-up", async ({ cluster }) => {
  vi.stubEnv("DEFAULT_RECONCILE_POLICY", "detach");
  const noPorts = ["--metrics-bind-address=0", "--health-probe-bind-address=0"];
  expect(await failure("run", "--kubeconfig", cluster.kubeconfig, ...noPorts)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(
      'DEFAULT_RECONCILE_POLICY: "detach" is not a known reconcile policy',
    ),
  });
});
