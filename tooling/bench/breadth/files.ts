// The commands that need no cluster, and the library calls behind them.
import { join } from "node:path";
import { readManifests } from "@keelson/apply/manifests";
import { loadKubeconfig } from "@keelson/client";
import { diffFolder, renderToFolder, type NodeCluster, type NodePool } from "@keelson/cloudconfig";
import { renderWorkloads } from "@keelson/reconciler";
import { keelson } from "../../e2e/keelson.ts";
import { table } from "../growth.ts";
import { countOf, differences, example, fields, scratchFolder, times, webApp } from "./inputs.ts";

const [registration = {}] = await example("webapp-registration");
const [crd = {}] = await example("webapp-crd");
const [nodeCluster, nodePool] = await example<[NodeCluster, NodePool]>("nodes");

/** Renders what `objectsFor` gives. The children must hold `pattern` once for each unit of size. */
function renderTable(
  of: string,
  sizes: [number, number],
  pattern: RegExp,
  objectsFor: (size: number) => object[],
) {
  return table({
    of,
    sizes,
    async input(size, stack) {
      const file = await (await scratchFolder(stack)).save("input", objectsFor(size));
      return { file, manifests: await readManifests([file]) };
    },
    rows: {
      "reconciler: renderWorkloads": async ({ manifests }) =>
        countOf(pattern, JSON.stringify((await renderWorkloads(manifests)).children)),
      "keelson render": async ({ file }) => countOf(pattern, await keelson("render", "-f", file)),
    },
  });
}

const edited = (object: object, edit: (json: string) => string) =>
  JSON.parse(edit(JSON.stringify(object))) as object;

const renderTables = [
  renderTable("instances", [40, 800], /Hello \d/, (size) => [
    crd,
    registration,
    ...times(size, webApp),
  ]),
  renderTable("spec fields", [150, 3000], /value-\d/, (size) => {
    const schemas = JSON.stringify(fields(size, () => ({ type: "string" }))).slice(1, -1);
    const spec = fields(size, (index) => `value-${index}`);
    const wide = edited(crd, (json) => json.replace('"greeting"', `${schemas},"greeting"`));
    return [wide, registration, webApp(0, spec)];
  }),
  renderTable("registrations", [12, 240], /Hello \d/, (size) =>
    times(size, (index) =>
      [crd, registration, webApp(index)].map((object) =>
        edited(object, (json) => json.replaceAll(/webapp/gi, `$&${index}`)),
      ),
    ).flat(),
  ),
];

/** Renders the pools of `poolsFor`, whose files hold `value`, then compares with another value. */
function nodeTable(of: string, sizes: [number, number], filesByPool: (size: number) => number[]) {
  const poolsWith = (size: number, value: string) =>
    filesByPool(size).map((count, index) => {
      const files = times(count, (at) => ({
        path: `/etc/shop/${at}.conf`,
        contents: { inline: `${value} setting\n` },
      }));
      const spec = { ...nodePool.spec, fragments: [{ storage: { files } }] };
      return { ...nodePool, metadata: { name: `pool-${index}` }, spec };
    });
  return table({
    of,
    sizes,
    inOrder: true,
    async input(size, stack) {
      const { folder, save } = await scratchFolder(stack);
      const first = await save("first", [nodeCluster, ...poolsWith(size, "first")]);
      const second = await save("second", [nodeCluster, ...poolsWith(size, "second")]);
      const out = join(folder, "out");
      const command = (verb: string, file: string) =>
        differences("cloudconfig", verb, "-f", file, "--out", out);
      return { first, second, out, command, pools: filesByPool(size) };
    },
    rows: {
      "keelson cloudconfig render": async ({ command, first, pools }) =>
        countOf(/pool-.* written/, await command("render", first)) === pools.length,
      "keelson cloudconfig render, unchanged": async ({ command, first, pools }) =>
        countOf(/pool-.* unchanged/, await command("render", first)) === pools.length,
      "keelson cloudconfig diff": async ({ command, second }) =>
        countOf(/second setting/, await command("diff", second)),
      "cloudconfig: diffFolder": async ({ second, out, pools }) =>
        (await diffFolder(await readManifests([second]), { out })).length === pools.length,
      "cloudconfig: renderToFolder": async ({ second, out, pools }) =>
        (await renderToFolder(await readManifests([second]), { out })).filter(
          ({ outcome }) => outcome === "written",
        ).length === pools.length,
      "keelson cloudconfig show": async ({ out, pools }) =>
        countOf(
          /second setting/,
          await keelson("cloudconfig", "show", join(out, "cluster-demo-tcnp-pool-0.ign")),
        ) === pools[0],
    },
  });
}

const nodeTables = [
  nodeTable("pools", [15, 300], (size) => times(size, () => 1)),
  nodeTable("files of a pool", [45, 900], (size) => [size]),
];

const manyFiles = table({
  of: "files or contexts",
  sizes: [60, 1200],
  async input(size, stack) {
    const [manifests, home] = [await scratchFolder(stack), await scratchFolder(stack)];
    for (const app of times(size, webApp)) await manifests.save(app.metadata.name, [app]);
    const named = (key: string, make: (name: string) => object) =>
      times(size, (index) => ({ name: `c${index}`, [key]: make(`c${index}`) }));
    const config = {
      "current-context": `c${size - 1}`,
      clusters: named("cluster", () => ({ server: "https://127.0.0.1:1" })),
      users: named("user", () => ({ token: "t".repeat(900) })),
      contexts: named("context", (name) => ({ cluster: name, user: name })),
    };
    return { folder: manifests.folder, kubeconfig: await home.save("kubeconfig", [config]) };
  },
  rows: {
    "apply: readManifests": async ({ folder }) => (await readManifests([folder])).length,
    "client: loadKubeconfig": async ({ kubeconfig }, size) =>
      (await loadKubeconfig({ kubeconfig })).name === `c${size - 1}`,
  },
});

const groups = table({
  of: "controller groups",
  sizes: [1, 3],
  input: (size) => `--controllers=${["fleet", "workloads", "cloudconfig"].slice(0, size).join()}`,
  rows: {
    "keelson --version": async () => /^\d/.test(await keelson("--version")),
    "keelson --help": async () => (await keelson("--help")).includes("rollout"),
    "keelson crds": async (flag) => (await keelson("crds", flag)).includes("MemberCluster"),
    "keelson install --dry-run": async (flag) =>
      (await keelson("install", flag, "--dry-run", "-o", "yaml")).includes("MemberCluster"),
  },
});

export const fileTables = [groups, manyFiles, ...renderTables, ...nodeTables];
