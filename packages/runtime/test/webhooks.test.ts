import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { connectWith } from "@keelson/client";
import { createCertificateAuthority } from "@keelson/testing";
import { eventually, test } from "@keelson/testing/vitest";
import { canonicalJson, CustomResourceDefinition, isJsonObject } from "@keelson/types";
import {
  MutatingWebhookConfiguration,
  ConfigMap,
  Pod,
  Secret,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  ValidatingWebhookConfiguration,
} from "@keelson/types/builtin";
import { Registry } from "@prometheus-io/client";
import * as fc from "fast-check";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { Backup, OldBackup, register, serve } from "../examples/webhooks.ts";
import {
  admissionConfigurations,
  conversion,
  DeniedError,
  mutating,
  validating,
  webhookServer,
} from "../src/webhooks/index.ts";

const loopback = { host: "127.0.0.1", port: 0 };
const authority = await createCertificateAuthority();
const addressAt = (port) => ({ url: `https://127.0.0.1:${port}`, ca: authority.cert });

function unregisterAfterTest({ plane }, name) {
  onTestFinished(async () => {
    await plane.client.delete(ValidatingWebhookConfiguration, name);
    await plane.client.delete(MutatingWebhookConfiguration, name);
  });
}

async function start(webhooks, certificate) {
  const server = webhookServer({
    webhooks,
    certificate: certificate ?? (await authority.issue()),
    ...loopback,
  });
  const logs = [];
  await server.start({
    metrics: new Registry(),
    log: pino({}, { write: (line) => logs.push(line) }),
  });
  onTestFinished(() => server.stop());
  const { url, ca } = addressAt(server.port);
  const caller = connectWith({ server: url, ca });
  onTestFinished(() => caller.close());
  return { server, logs, caller };
}

/** Puts webhooks, which must select the test's namespace, before the real API server. */
async function admit(cluster, webhooks) {
  const started = await start(webhooks);
  const both = admissionConfigurations(cluster.namespace, webhooks, addressAt(started.server.port));
  unregisterAfterTest(cluster, cluster.namespace);
  await cluster.apply(ValidatingWebhookConfiguration, both.validating);
  await cluster.apply(MutatingWebhookConfiguration, both.mutating);
  return started;
}

const inNamespace = ({ namespace }) => ({
  namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
});
const pod = (name, spec = {}) => ({
  metadata: { name },
  spec: { containers: [{ name: "app", image: "app" }], ...spec },
});

test("an API server validates, mutates and converts through the documented example", async ({
  cluster,
}) => {
  const { manager, port } = await serve(cluster.client, await authority.issue(), loopback);
  onTestFinished(() => manager.stop());
  unregisterAfterTest(cluster, "backups");
  await register(cluster.client, addressAt(port));
  onTestFinished(async () => {
    const crd = Backup.crd().metadata;
    await cluster.plane.client.delete(CustomResourceDefinition, crd);
    await cluster.plane.waitForGone(CustomResourceDefinition, crd);
  });

  const warnings = [];
  const client = cluster.with({ onWarning: (text) => warnings.push(text) });
  const old = {
    metadata: { name: "nightly", labels: { team: "a" } },
    spec: { disk: "data", keepHours: 1 },
  };
  await eventually(async () => {
    const tried = await client.create(OldBackup, old, { dryRun: true });
    expect(tried.metadata.annotations).toEqual({ author: "admin" });
    expect(warnings).toContain("this backup is kept for less than a day");
  });
  await client.create(OldBackup, old);
  await client.create(Backup, {
    metadata: { name: "weekly" },
    spec: { volume: "logs", keepHours: 99 },
  });

  expect(await client.get(Backup, "nightly")).toMatchObject({
    metadata: old.metadata,
    spec: { volume: "data" },
  });
  const { items } = await client.list(OldBackup, { namespace: cluster.namespace });
  expect(items.map(({ spec }) => spec.disk)).toEqual(["data", "logs"]);
  await expect(
    client.patch(Backup, "nightly", { spec: { volume: "other" } }),
  ).rejects.toMatchObject({
    code: 403,
    message: expect.stringContaining("spec.volume cannot change"),
  });
  const metrics = await manager.metrics.metrics();
  expect(metrics).toMatch(
    /webhook_requests_total\{webhook="\/validate-webhooks-example-com-v1-backup",code="200"\} \d/,
  );
  expect(metrics).toContain("controller_runtime_webhook_latency_seconds_bucket");
});

test("a mutation changes lists and odd keys, and keeps 64-bit integers", async ({ cluster }) => {
  const addSidecar = mutating(
    Pod,
    ({ object }) => {
      object.spec.containers.push({ name: "sidecar", image: "proxy" });
      object.metadata.labels["example.com/injected"] = "yes";
      object.spec.terminationGracePeriodSeconds += 1n;
    },
    inNamespace(cluster),
  );
  await admit(cluster, [addSidecar]);
  const sent = {
    ...pod("a", { terminationGracePeriodSeconds: 2n ** 60n }),
    metadata: { name: "a", labels: { app: "a" } },
  };
  await eventually(async () =>
    expect(await cluster.create(Pod, sent, { dryRun: true })).toMatchObject({
      metadata: { labels: { app: "a", "example.com/injected": "yes" } },
      spec: {
        containers: [{ name: "app" }, { name: "sidecar" }],
        terminationGracePeriodSeconds: 2n ** 60n + 1n,
      },
    }),
  );
});

test("a delete shows its old object and whether it is a dry run", async ({ cluster }) => {
  const guard = validating(
    Pod,
    ({ object, oldObject, dryRun }) => {
      throw new DeniedError(`kept ${oldObject.metadata.name}, ${object}, ${dryRun}`);
    },
    { operations: ["DELETE"], ...inNamespace(cluster) },
  );
  await admit(cluster, [guard]);
  await cluster.create(Pod, pod("a"));
  await eventually(() =>
    expect(cluster.delete(Pod, "a", { dryRun: true })).rejects.toThrow("kept a, undefined, true"),
  );
  await expect(cluster.delete(Pod, "a")).rejects.toThrow("kept a, undefined, false");
});

test("the failure policy decides what a crash or a hang means", async ({ cluster }) => {
  let wasAborted = false;
  const flaky = ({ name, signal }) => {
    if (name === "hangs")
      return new Promise(() => signal.addEventListener("abort", () => (wasAborted = true)));
    throw new Error("an inner detail");
  };
  const selecting = (policy) => ({
    ...inNamespace(cluster),
    objectSelector: { matchLabels: { policy } },
  });
  const { logs } = await admit(cluster, [
    validating(Pod, flaky, { path: "/strict", ...selecting("strict") }),
    validating(Pod, flaky, {
      path: "/lax",
      failurePolicy: "Ignore",
      timeoutSeconds: 1,
      ...selecting("lax"),
    }),
  ]);
  const create = (name, policy) =>
    cluster.create(Pod, { ...pod(name), metadata: { name, labels: { policy } } }, { dryRun: true });

  await eventually(() => expect(create("a", "strict")).rejects.toThrow("its log has the cause"));
  expect(logs.join("")).toContain("an inner detail");
  await create("a", "lax");
  await eventually(async () => (await create("hangs", "lax")) && wasAborted);
});

test("what a webhook quotes of a Secret reaches neither an error nor a warning", async ({
  cluster,
}) => {
  const echo = ({ object, oldObject, warn }) => {
    const { data } = object ?? oldObject;
    const quoted = Object.values<string>(data)
      .map((text) => `${text} ${atob(text)}`)
      .join();
    warn(quoted);
    throw new DeniedError(quoted);
  };
  const options = { operations: ["CREATE", "UPDATE", "DELETE"], ...inNamespace(cluster) };
  await cluster.create(Secret, { metadata: { name: "a" }, stringData: { key: "stored-earlier" } });
  await admit(cluster, [validating(Secret, echo, options), validating(ConfigMap, echo, options)]);
  const warnings = [];
  const client = cluster.with({ onWarning: (text) => warnings.push(text) });
  const plain = { metadata: { name: "b" }, data: { key: btoa("visible") } };
  await eventually(() =>
    expect(cluster.create(ConfigMap, plain, { dryRun: true })).rejects.toThrow("visible"),
  );

  const wrapper = { metadata: { name: "b" }, data: { pin: btoa("7391") } };
  for (const write of [
    () => client.create(Secret, { metadata: { name: "b" }, stringData: { pin: "7391" } }),
    () => client.patch(Secret, "a", { metadata: { labels: { a: "b" } } }),
    () => client.delete(Secret, "a"),
    () =>
      client.create(
        ConfigMap,
        { ...wrapper, wrapped: { kind: "Secret", data: wrapper.data } },
        { fieldValidation: "Ignore" },
      ),
  ]) {
    const error = await write().catch((thrown) => thrown);
    expect(error.message).toMatch(/webhook "validate-v1-.*" denied the request: \(hidden/);
    expect(inspect([error, warnings], { depth: 9 })).not.toMatch(/7391|NzM5MQ|stored-earlier|c3Rv/);
  }
  expect(warnings).toHaveLength(4);
});

test("nor does what an admission policy quotes", async ({ cluster }) => {
  const metadata = { name: cluster.namespace };
  const rule = {
    apiGroups: [""],
    apiVersions: ["v1"],
    operations: ["CREATE"],
    resources: ["secrets"],
  };
  const validations = [
    { expression: "false", messageExpression: "'got ' + string(object.data.pin)" },
  ];
  const matchConstraints = { resourceRules: [rule], ...inNamespace(cluster) };
  await cluster.create(ValidatingAdmissionPolicy, {
    metadata,
    spec: { matchConstraints, validations },
  });
  const spec = { policyName: metadata.name, validationActions: ["Deny"] };
  await cluster.create(ValidatingAdmissionPolicyBinding, { metadata, spec });
  onTestFinished(async () => {
    await cluster.plane.client.delete(ValidatingAdmissionPolicyBinding, metadata);
    await cluster.plane.client.delete(ValidatingAdmissionPolicy, metadata);
  });
  const secret = { metadata: { name: "a" }, stringData: { pin: "zq" } };
  const error = await eventually(() =>
    cluster.create(Secret, secret, { dryRun: true }).then(
      () => false,
      (thrown) => thrown,
    ),
  );
  expect(error).toMatchObject({ code: 422, reason: "Invalid" });
  expect(error.message).toContain("denied request: (hidden");
  expect(inspect(error, { depth: 9 })).not.toContain("got ");
});

test("whatever is posted gets a review back or is refused, and no handler is misled", async () => {
  const rename = ({ object }) => ({ ...object, metadata: { ...object.metadata, name: "b" } });
  const spoke = { toHub: (object) => object, fromHub: (object) => object };
  const webhooks = [
    validating(Pod, ({ object, oldObject }) =>
      expect(object ?? oldObject).toHaveProperty("metadata"),
    ),
    mutating(Pod, rename),
    conversion(Backup).version(OldBackup, spoke),
  ];
  const { caller } = await start(webhooks);
  const or = (...likely) =>
    fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 4 }, fc.jsonValue({ maxDepth: 2 }));
  const version = or(Backup.apiVersion, OldBackup.apiVersion);
  const object = fc.oneof(
    or(null),
    fc.record({ apiVersion: version, metadata: or({ name: "a" }) }),
  );
  const request = fc.record(
    {
      uid: or("1"),
      operation: or("CREATE", "UPDATE", "DELETE"),
      object,
      oldObject: object,
      objects: fc.oneof(or(null), fc.array(object, { maxLength: 2 })),
      desiredAPIVersion: version,
    },
    { requiredKeys: ["uid"] },
  );
  const cut = fc.option(fc.nat(200), { freq: 2, nil: undefined });
  const answered = new Set();
  const property = fc.asyncProperty(
    fc.constantFrom(...webhooks),
    request,
    cut,
    async ({ path, review }, sent, end) => {
      const body = JSON.stringify({ ...review, request: sent }).slice(0, end);
      const reply = await caller
        .request(path, { method: "POST", body })
        .then(JSON.parse, ({ code }) => code);
      if (!isJsonObject(reply)) return reply === 400;
      answered.add(path);
      expect(reply).toMatchObject({ ...review, response: { uid: sent.uid } });
      return (
        reply.response.result?.status !== "Failure" ||
        /does not know/.test(reply.response.result.message)
      );
    },
  );
  await fc.assert(property, { seed: 10, numRuns: 1000 });
  expect(answered.size).toBe(3);
});

test("a mutation's patch turns any object into the one that was returned", async () => {
  const key = fc.constantFrom("a", "a/b", "~0", "", "0", "-", "constructor", "__proto__");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "a", [], [1], [{}]),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const copy = (spec) => JSON.parse(JSON.stringify({ metadata: {}, spec }));
  const property = fc.asyncProperty(value, value, async (before, after) => {
    const { patch = "" } = await mutating(Pod, () => copy(after)).respond(
      { operation: "CREATE", object: copy(before) },
      {},
    );
    const patched = copy(before);
    for (const { op, path, value: next } of JSON.parse(atob(patch) || "[]")) {
      const keys = path
        .split("/")
        .slice(1)
        .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
      const name = keys.pop();
      const parent = keys.reduce((holder, each) => holder[each], patched);
      if (op === "remove") delete parent[name];
      else
        Object.defineProperty(parent, name, { value: next, enumerable: true, configurable: true });
    }
    return canonicalJson(patched) === canonicalJson(copy(after));
  });
  await fc.assert(property, { seed: 10, numRuns: 500 });
});

test("a mutation can change more keys of a map than a call takes arguments", async () => {
  const spec = Object.fromEntries(Array.from({ length: 200_000 }, (_, at) => [at, 1]));
  const request = { operation: "CREATE", object: { metadata: {}, spec } };
  const { patch } = await mutating(Pod, () => ({ metadata: {}, spec: {} })).respond(request, {});
  expect(JSON.parse(atob(patch))).toEqual([{ op: "replace", path: "/spec", value: {} }]);
});

test("bad requests are refused by name", async () => {
  const { caller } = await start([validating(Pod, () => {})]);
  const post = (body, path = "/validate--v1-pod") =>
    caller.request(path, { method: "POST", body }).catch(({ code }) => code);
  const review = {
    apiVersion: "admission.k8s.io/v1",
    kind: "AdmissionReview",
    request: { uid: "1", operation: "CREATE", object: { metadata: {} } },
  };
  const padded = (size) => JSON.stringify(review).padEnd(size);

  expect(JSON.parse(await post(padded(7 * 1024 * 1024))).response).toMatchObject({
    uid: "1",
    allowed: true,
  });
  expect(await post(padded(7 * 1024 * 1024 + 1))).toBe(413);
  expect(await post("{")).toBe(400);
  expect(await post(JSON.stringify({ ...review, kind: "ConversionReview" }))).toBe(400);
  expect(await post(padded(0), "/elsewhere")).toBe(404);
  const twice = [validating(Pod, () => {}), validating(Pod, () => {})];
  expect(() => webhookServer({ webhooks: twice })).toThrow("two webhooks have the path");
});

test("a failed conversion names the object", async () => {
  const objects = [{ apiVersion: OldBackup.apiVersion, kind: "Backup", metadata: { name: "a" } }];
  const request = { objects, desiredAPIVersion: Backup.apiVersion };
  const { result } = await conversion(Backup).respond(request, { log: pino({ enabled: false }) });
  expect(result).toEqual({
    status: "Failure",
    message: expect.stringMatching(/Backup a .* does not know .*v1alpha1/),
  });
});

test("a new certificate is picked up, and a broken one is not", async () => {
  const directory = await mkdtemp(join(tmpdir(), "keelson-certificate-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const first = await authority.issue({ hosts: ["first"] });
  const second = await authority.issue({ hosts: ["second"] });
  await writeFile(join(directory, "tls.crt"), first.cert);
  await writeFile(join(directory, "tls.key"), first.key);
  const { server, logs } = await start([], { directory });
  const isServedAs = async (tlsServerName) => {
    await using caller = connectWith({
      server: addressAt(server.port).url,
      ca: authority.cert,
      tlsServerName,
    });
    return await caller.request("/").catch(({ code }) => code === 404);
  };

  await writeFile(join(directory, "tls.crt"), second.cert);
  await eventually(() => expect(logs.join("")).toContain("serving the previous one"));
  expect([await isServedAs("first"), await isServedAs("second")]).toEqual([true, false]);
  await writeFile(join(directory, "tls.key"), second.key);
  await eventually(() => isServedAs("second"));
});
