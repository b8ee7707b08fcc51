import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  describeChanges,
  describeContents,
  InvalidInputError,
  localEncrypter,
  openConfig,
  TCCPN,
  TCNP,
} from "../src/index.ts";
import {
  configFor,
  jsonOf,
  localKeys,
  nodeCluster,
  nodePool,
  plan,
  readable,
  secretTexts,
  sshKey,
} from "./support/objects.ts";
import { run, scratch, tools } from "../../../tooling/e2e/tools.ts";

const open = (text) => openConfig(text, "config", async ({ role }) => localKeys[role]);
const fingerprints = ({ master, worker }) => ({
  master: master.fingerprint,
  worker: worker.fingerprint,
});
const tokenOf = (worker) =>
  jsonOf(worker, "/etc/keelson/kubeadm.json")[0].discovery.bootstrapToken.token.split(".")[1];

const everything = {
  config: { dockerhubToken: "me:hunter2" },
  cluster: {
    network: { setupImage: "example.com/setup:1" },
    registry: { mirrors: ["https://mirror.example.com"] },
    ssh: { users: [{ name: "core", publicKey: sshKey(1) }], certificateAuthority: sshKey(2) },
    fragments: [
      {
        ignition: { version: "3.0.0" },
        storage: {
          files: [
            { path: "/etc/motd", contents: { source: "data:,100%25" }, user: { name: "core" } },
            { path: "/empty" },
          ],
          directories: [{ path: "/srv/data", mode: 0o700 }],
          links: [{ path: "/data", target: "/srv/data" }],
          filesystems: [{ device: "/dev/xvdb", format: "xfs", label: "containerd" }],
        },
        systemd: {
          units: [
            {
              name: "kubelet.service",
              dropins: [{ name: "90-a.conf", contents: "[Service]\nNice=-1\n" }],
            },
          ],
        },
        passwd: { users: [{ name: "backup", system: true }] },
      },
    ],
  },
};

test.for([
  [1, [0]],
  [3, [1, 2, 3]],
])("%i masters have paths and templates that line up", async ([replicas, ids]) => {
  const cluster = nodeCluster({ controlPlane: { replicas } });
  const masters = new TCCPN({ config: configFor([]) });
  const [paths, templates] = [await masters.newPaths(cluster), await masters.newTemplates(cluster)];
  expect([paths.length, templates.length]).toEqual([replicas, replicas]);
  for (const [index, id] of ids.entries()) {
    const [, fingerprint] = new RegExp(
      `^cloudconfig/default/prod/tccpn/(\\w{32})/cluster-prod-tccpn-${id}$`,
    ).exec(paths[index]);
    expect(readable(templates[index])).toContain(fingerprint);
    expect(readable(templates[index])).toContain(`prod-master${id}-eni`);
  }
});

test("a pool has one path, under a prefix of its own, and one template", async () => {
  const workers = new TCNP({
    config: configFor([nodeCluster({ storage: { bucket: "abc", prefix: "a/b" } })]),
  });
  expect(await workers.newPaths(nodePool())).toEqual([
    expect.stringMatching(
      /^a\/b\/default\/prod\/tcnp\/general\/\w{32}\/cluster-prod-tcnp-general$/,
    ),
  ]);
  expect(await workers.newTemplates(nodePool())).toHaveLength(1);
});

test("Ignition finds nothing to say about the configs", async (context) => {
  const validate = join(await tools(context, "ignition"), "ignition-validate");
  const file = join(scratch(), "config.ign");
  const plans = [await plan(), await plan(everything)].flatMap(({ master, worker }) => [
    master,
    worker,
  ]);
  for (const planned of plans) {
    writeFileSync(file, await planned.render());
    expect(await run(validate, [file])).toEqual({ stdout: "", stderr: "" });
  }
});

test("shellcheck finds nothing to say about the scripts", async (context) => {
  const shellcheck = join(await tools(context, "shellcheck"), "shellcheck");
  const folder = scratch();
  const { master, worker } = await plan(everything);
  const files = [master, worker].flatMap((planned) => planned.contents().sections.storage.files);
  const scripts = files.filter(({ path }) => path.startsWith("/opt/keelson/"));
  for (const { path, contents } of scripts)
    writeFileSync(join(folder, basename(path)), contents.inline);
  const names = [...new Set(scripts.map(({ path }) => basename(path)))];
  expect(names).toHaveLength(9);
  const result = await run(shellcheck, ["-x", ...names], { cwd: folder }).catch((error) => error);
  expect([result.stdout, result.stderr]).toEqual(["", ""]);
});

test("no secret is in clear, and a worker gets no key of the control plane", async () => {
  const { master, worker } = await plan(everything);
  const secrets = [
    ...secretTexts,
    ...Object.values(localKeys),
    tokenOf(worker),
    "hunter2",
    btoa("me:hunter2"),
    "PRIVATE KEY",
  ];
  for (const planned of [master, worker]) {
    const config = await planned.render();
    const visible = readable(config) + describeContents(await open(config));
    expect(secrets.filter((secret) => visible.includes(secret))).toEqual([]);
  }
  const unsealed = async (planned) => JSON.stringify((await open(await planned.render())).secrets);
  const [ofMaster, ofWorker] = [await unsealed(master), await unsealed(worker)];
  // The keys that tokens and fingerprints are derived from reach no node.
  expect(secretTexts.filter((secret) => ofMaster.includes(secret))).toHaveLength(
    secretTexts.length - 2,
  );
  expect(secretTexts.filter((secret) => ofWorker.includes(secret))).toEqual([]);
  expect(ofWorker).toContain(tokenOf(worker));
});

test("the workers' key does not open a master's config", async () => {
  const config = await (await plan()).master.render();
  const { secrets } = await openConfig(config, "config", async () => localKeys.tcnp);
  expect(secrets.map(({ text }) => text).join("")).toBe("");
});

test.for([
  ["a pool's labels", { pool: { labels: { a: "b" } } }, ["worker"]],
  ["API arguments", { cluster: { controlPlane: { apiExtraArgs: ["--v=2"] } } }, ["master"]],
  ["tags", { cluster: { tags: { a: "b" } } }, ["master"]],
  ["the CNI's version", { cluster: { awsCNI: { version: "v2" } } }, ["master"]],
  [
    "the workers' key",
    { config: { encrypter: localEncrypter({ ...localKeys, tcnp: "new" }) } },
    ["worker"],
  ],
  ["a sealed value", { config: { dockerhubToken: "a:b" } }, ["master", "worker"]],
  ["spelling out a default", { cluster: { network: { clusterDomain: "cluster.local" } } }, []],
])("changing %s touches only the roles that it concerns", async ([, input, roles]) => {
  const [before, after] = [fingerprints(await plan()), fingerprints(await plan(input))];
  expect(Object.keys(before).filter((role) => before[role] !== after[role])).toEqual(roles);
});

test("a config is recognised whenever it was sealed, and not once it is altered", async () => {
  const { masters } = await plan();
  const [first, second] = [await masters[0].render(), await masters[0].render()];
  expect(first).not.toBe(second);
  expect([first, second].map((text) => masters[0].matches(text))).toEqual([true, true]);
  expect(masters[1].matches(first)).toBe(false);
  const alter = (at) => `${first.slice(0, at)}\0${first.slice(at + 1)}`;
  await fc.assert(
    fc.property(fc.nat(first.length - 1), (at) => !masters[0].matches(alter(at))),
    { seed: 1 },
  );
});

test("the order of labels and of distinct files does not reach the fingerprint", async () => {
  const fingerprint = async (names) => {
    const labels = Object.fromEntries(names.map((name) => [name, "x"]));
    const fragments = names.map((name) => ({ storage: { files: [{ path: `/${name}` }] } }));
    return (await plan({ pool: { labels, fragments } })).worker.fingerprint;
  };
  const names = ["a", "b", "B", "c-d", "1", "20"];
  const expected = await fingerprint(names);
  const orders = fc.shuffledSubarray(names, { minLength: names.length });
  await fc.assert(
    fc.asyncProperty(orders, async (order) => (await fingerprint(order)) === expected),
    { seed: 1, numRuns: 20 },
  );
});

test("user text is refused or stays data: scripts and units never change", async () => {
  const code = ({ master }) => {
    const { storage, systemd } = master.contents().sections;
    return [storage.files.filter(({ path }) => path.startsWith("/opt/keelson/")), systemd];
  };
  const expected = code(await plan());
  const text = fc.string({
    unit: fc.constantFrom(..."a$%\"'`\\ \n;#[]=(){}é".match(/./gs)),
    minLength: 1,
    maxLength: 6,
  });
  const uses = fc.constantFrom(
    (value) => ({ controlPlane: { apiExtraArgs: [`--a=x${value}`] } }),
    (value) => ({ oidc: { issuerURL: "https://example.com", clientID: `x${value}` } }),
    (value) => ({ kubeletExtraArgs: [`--a=x${value}`] }),
  );
  let accepted = 0;
  const property = fc.asyncProperty(text, uses, async (value, use) => {
    const plans = await plan({ cluster: use(value) }).catch((error) => error);
    if (plans instanceof InvalidInputError) return;
    accepted++;
    expect(code(plans)).toEqual(expected);
    const [init, { apiServer }] = jsonOf(plans.master, "/etc/keelson/kubeadm.json");
    const kubelet = init.nodeRegistration.kubeletExtraArgs.map((argument) => argument.value);
    expect([...kubelet, ...apiServer.extraArgs.map((argument) => argument.value)]).toContain(
      `x${value}`,
    );
    expect(kubelet.join("")).not.toMatch(/[\s"'`$\\]/);
  });
  await fc.assert(property, { seed: 1 });
  expect(accepted).toBeGreaterThan(20);
});

test("a diff shows edits, and says of a secret only that it changed", async () => {
  const before = await plan(everything);
  const after = await plan({
    ...everything,
    config: { dockerhubToken: "me:other" },
    pool: { labels: { tier: "b" } },
  });
  const stored = await open(await before.worker.render());
  expect(describeChanges(stored, before.worker.contents())).toBe("");
  const changes = describeChanges(stored, after.worker.contents());
  expect(changes).toMatch(/^\+ .*keelson.dev\/node-pool=general,tier=b/m);
  expect(changes).toContain(
    "+++ sealed /var/lib/kubelet/config.json\n@@ -1,1 +1,1 @@\n-*** (before)\n+*** (after)\n",
  );
  expect(changes).not.toContain(btoa("me:other"));
});

test("the README's example gives three configs", async () => {
  const { paths, templates } = await import("../examples/readme.ts");
  expect(paths).toHaveLength(3);
  expect(templates.map((text) => JSON.parse(text).ignition.version)).toEqual([
    "3.3.0",
    "3.3.0",
    "3.3.0",
  ]);
});

test("the AWS SDK is not loaded until a request needs it", async () => {
  const script = `
    const loaded = [];
    (await import("node:module")).registerHooks({ resolve: (name, _, next) => (loaded.push(name), next(name)) });
    (await import("@keelson/cloudconfig/controller")).cloudconfigControllers();
    await import("@keelson/cloudconfig");
    console.log(loaded.join("\\n"));`;
  const flags = ["--conditions=keelson-source", "--input-type=module", "-e", script];
  const { stdout } = await run(process.execPath, flags, { cwd: import.meta.dirname });
  expect(stdout).toContain("aws/index.ts");
  expect(stdout).not.toContain("@aws-sdk");
});
