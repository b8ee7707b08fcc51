import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { parseManifests, toYaml } from "@keelson/apply/manifests";
import { eventually, testWith } from "@keelson/testing/vitest";
import { ConfigMap, Namespace, Secret } from "@keelson/types/builtin";
import { expect, onTestFinished } from "vitest";
import { shipCrd } from "../../packages/apply/test/schemas.ts";
import { BINARY } from "./keelson.ts";

const test = testWith({});

const configMap = (name, data = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, ...metadata },
  data,
});

/** Runs `keelson COMMAND`, with the objects on standard input unless the command names files. */
async function run(cluster, command, objects = [], env = {}) {
  const args = [...command.split(" "), ...(command.includes("-f ") ? [] : ["-f", "-"])];
  const child = spawn(process.execPath, [BINARY, ...args], {
    env: { KUBECONFIG: cluster.kubeconfig, ...env },
  });
  child.stdin.on("error", () => {}).end(toYaml(objects));
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr };
}

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "keelson-apply-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

test("takes turns with kubectl, and prints its lines", async ({ cluster }) => {
  const kubectl = (data) =>
    cluster.kubectl("apply", "-f", folderWith({ "a.yaml": toYaml([configMap("a", data)]) }));
  const keelson = async (data) => (await run(cluster, "apply", [configMap("a", data)])).stdout;
  expect(await keelson({ one: "<1>", two: "2" })).toBe("configmap/a created\n");
  expect(await kubectl({ one: "<1>", two: "2" })).toBe("configmap/a unchanged\n");
  await cluster.patch(ConfigMap, "a", { data: { theirs: "1" } });
  expect(await kubectl({ two: "2", three: "3" })).toBe("configmap/a configured\n");
  expect(await keelson({ two: "2", three: "3" })).toBe("configmap/a unchanged\n");
  expect(await keelson({ two: "2" })).toBe("configmap/a configured\n");
  expect((await cluster.get(ConfigMap, "a")).data).toEqual({ two: "2", theirs: "1" });
});

test("applies an instance, its CRD and its Namespace in one call, in any order", async ({
  cluster,
}) => {
  const namespace = `${cluster.namespace}-new`;
  const group = `${namespace}.example.com`;
  const objects = [
    { apiVersion: `${group}/v1`, kind: "Ship", metadata: { name: "a", namespace } },
    configMap("a", {}, { namespace }),
    shipCrd(group),
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
  ];
  const names = [
    `ship.${group}/a`,
    "configmap/a",
    `customresourcedefinition.apiextensions.k8s.io/ships.${group}`,
    `namespace/${namespace}`,
  ];
  const printing = (outcome) => ({
    code: 0,
    stdout: names.map((name) => `${name} ${outcome}\n`).join(""),
    stderr: "",
  });

  expect(await run(cluster, "apply --dry-run", objects)).toEqual(printing("created (dry run)"));
  expect(await run(cluster, "apply --dry-run=server", objects)).toEqual(
    printing("created (server dry run)"),
  );
  expect(await run(cluster, "diff", objects)).toMatchObject({ code: 1, stderr: "" });
  expect(await cluster.find(Namespace, namespace)).toBeUndefined();
  expect(await run(cluster, "apply", objects)).toEqual(printing("created"));
  expect(await run(cluster, "apply", objects)).toEqual(printing("unchanged"));
});

test("reads folders, selects by label and prints objects", async ({ cluster }) => {
  const labelled = (name, tier) => toYaml([configMap(name, {}, { labels: { tier } })]);
  const folder = folderWith({
    "a.yaml": labelled("a", "web"),
    "in/b.yml": labelled("b", "web"),
    "in/c.yaml": labelled("c", "db"),
  });
  expect((await run(cluster, `apply -f ${folder} -o name`)).stdout).toBe("configmap/a\n");
  const { stdout } = await run(cluster, `apply -R -f ${folder} -l tier=web -o yaml`);
  const { items } = await cluster.list(ConfigMap, { namespace: cluster.namespace });
  expect(items.map(({ metadata }) => metadata.name)).toEqual(["a", "b"]);
  expect(parseManifests(stdout, "output").map(({ object }) => object.metadata.uid)).toEqual(
    items.map(({ metadata }) => metadata.uid),
  );
  expect(JSON.parse((await run(cluster, `apply -f ${folder} -o json`)).stdout).kind).toBe(
    "ConfigMap",
  );
});

test("applies nothing after a syntax error, and the rest after a bad object", async ({
  cluster,
}) => {
  const folder = folderWith({ "a.yaml": toYaml([configMap("a")]), "b.yaml": "a: 1\n b: [" });
  expect(await run(cluster, `apply -f ${folder}`)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/b\.yaml:\d+:\d+: /),
  });

  const { code, stdout, stderr } = await run(cluster, `apply -n ${cluster.namespace}`, [
    { ...configMap("typo"), date: {} },
    configMap("number", { port: 80 }),
    configMap(undefined, {}, { generateName: "a-" }),
    configMap("elsewhere", {}, { namespace: "default" }),
    { ...configMap("unknown"), kind: "ConfigMop" },
    configMap("a"),
  ]);
  expect([code, stdout]).toEqual([1, "configmap/a created\n"]);
  expect(stderr.trim().split("\n")).toEqual(
    [
      /^Error from server \(BadRequest\): STDIN: configmap\/typo: .*unknown field "date"/,
      /number: .*data/,
      /generateName/,
      /--namespace/,
      /no kind ConfigMop/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("refuses conflicts until told to win them", async ({ cluster }) => {
  const objects = [configMap("a", { key: "ours" })];
  const drift = () =>
    cluster.patch(ConfigMap, "a", { data: { key: "theirs" } }, { fieldManager: "them" });
  const refusal = { code: 1, stderr: expect.stringContaining("data.key") };
  await run(cluster, "apply", objects);
  await drift();
  expect(await run(cluster, "apply --overwrite=false", objects)).toMatchObject(refusal);
  expect(await run(cluster, "apply --server-side", objects)).toMatchObject(refusal);
  expect((await run(cluster, "diff --server-side --force-conflicts", objects)).stdout).toBe(
    'configmap/a\n  ~ data.key: "theirs" -> "ours" (edit)\n',
  );
  expect((await run(cluster, "apply --server-side --force-conflicts", objects)).stdout).toBe(
    "configmap/a serverside-applied\n",
  );
  expect((await cluster.get(ConfigMap, "a")).data).toEqual({ key: "ours" });
});

test("diff exits with 0, 1 or 2, and stores nothing", async ({ cluster }) => {
  await run(cluster, "apply", [configMap("a", { one: "1", two: "2" })]);
  expect(await run(cluster, "diff", [configMap("a", { one: "1", two: "2" })])).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });

  const live = await cluster.patch(ConfigMap, "a", { data: { one: "theirs" } });
  const edited = [configMap("a", { one: "1" })];
  const stdout = 'configmap/a\n  ~ data.one: "theirs" -> "1" (drift)\n  - data.two: "2" (edit)\n';
  expect(await run(cluster, "diff", edited)).toEqual({ code: 1, stdout, stderr: "" });
  expect((await run(cluster, "diff", edited, { FORCE_COLOR: "1" })).stdout).toContain(
    "\x1b[31m  - data.two",
  );
  expect((await run(cluster, "diff", [configMap("a", { "not a key": "1" })])).code).toBe(2);
  expect((await run(cluster, "diff --no-such-flag", edited)).code).toBe(2);
  expect(await cluster.get(ConfigMap, "a")).toEqual(live);
});

test("no diff and no error shows a Secret's values", async ({ cluster }) => {
  const secret = (fields) => ({
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "a" },
    ...fields,
  });
  await run(cluster, "apply", [secret({ stringData: { word: "old-hunter" } })]);
  await cluster.patch(Secret, "a", { stringData: { theirs: "their-hunter" } });
  const stringData = { word: "new-hunter" };
  const faulty = [
    secret({ stringData, typo: 1 }),
    secret({ stringData, immutable: "maybe" }),
    secret({ stringData: { ...stringData, pin: 73_737 } }),
    secret({ data: { word: "raw-hunter!" } }),
    secret({ data: { pin: 73_737 } }),
    secret({ data: ["raw-hunter!"] }),
  ];
  const fresh = faulty.map((object) => ({ ...object, metadata: { name: "b" } }));
  const valid = [secret({ stringData }), secret({ stringData, metadata: { name: "c" } })];
  const runs = await Promise.all([
    ...["diff", "diff --server-side --force-conflicts"].map((command) =>
      run(cluster, command, valid),
    ),
    ...["apply", "apply --server-side --force-conflicts --dry-run=server"].map((command) =>
      run(cluster, command, [...faulty, ...fresh]),
    ),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([1, 1, 1, 1]);
  expect(runs[0].stdout).toContain('~ data.word: "***" -> "***" (edit)');
  const encoded = ["old-hunter", "new-hunter", "their-hunter"].map((word) =>
    btoa(word).slice(0, 12),
  );
  for (const word of ["hunter", "73737", ...encoded])
    expect(JSON.stringify(runs)).not.toContain(word);
});

test("reads many objects with one list, or one by one where it may not list", async ({
  cluster,
}) => {
  const { plane, namespace } = cluster;
  const many = (value) => Array.from({ length: 30 }, (_, at) => configMap(`c-${at}`, { value }));
  const printing = (outcome) =>
    many()
      .map(({ metadata }) => `configmap/${metadata.name} ${outcome}\n`)
      .join("");
  const requests = async () => {
    const counts = await plane.requestCounts();
    const own = counts.filter(
      ({ resource, verb }) => resource === "configmaps" && verb !== "WATCH",
    );
    return own.reduce((sum, { count }) => sum + count, 0);
  };
  expect((await run(cluster, "apply", many("1"))).stdout).toBe(printing("created"));
  const before = await requests();
  expect((await run(cluster, "apply", many("1"))).stdout).toBe(printing("unchanged"));
  expect((await requests()) - before).toBeLessThan(10);
  expect((await run(cluster, "apply", many("2"))).stdout).toBe(printing("configured"));

  const kubeconfig = plane.writeKubeconfig(
    await plane.connectionFor({ name: "editor", namespace }),
  );
  await cluster.kubectl("create", "role", "editor", "--verb=get,patch", "--resource=configmaps");
  await cluster.kubectl(
    "create",
    "rolebinding",
    "editor",
    "--role=editor",
    `--serviceaccount=${namespace}:editor`,
  );
  await eventually(() => cluster.kubectl("get", "configmap/c-0", `--kubeconfig=${kubeconfig}`));
  expect((await run({ kubeconfig }, "apply", many("3"))).stdout).toBe(printing("configured"));
});
