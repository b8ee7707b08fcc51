import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { createCertificateAuthority } from "@keelson/testing";
import { test } from "@keelson/testing/vitest";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { expect, onTestFinished, vi } from "vitest";
import { inClusterContext } from "../src/config/kubeconfig.ts";
import {
  connect,
  connectWith,
  loadKubeconfig,
  resolveConnection,
  toKubeconfig,
} from "../src/index.ts";
import { scratchFiles, setEnvironment, whoAmI } from "./helpers.ts";

function kubeconfigFor({ plane }, user) {
  const config = JSON.parse(toKubeconfig(plane.connection));
  return scratchFiles()(
    "config",
    JSON.stringify({ ...config, users: [{ name: "default", user }] }),
  );
}

const connectAs = (cluster, user) => connect({ kubeconfig: kubeconfigFor(cluster, user) });
const nameOf = async (client) => (await whoAmI(client)).username.split(":").at(-1);
const tokenOf = async ({ plane, namespace }, name) =>
  (await plane.connectionFor({ name, namespace })).token;

function passSeconds(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => void vi.useRealTimers());
}

/** A plugin that logs each run, and prints the status that the test last set. */
function plugin(status) {
  const write = scratchFiles();
  const issue = (next) => write("status", JSON.stringify({ status: next }));
  const log = write("log", "");
  const command = write("login", '#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >>"$LOG"; cat "$1"\n');
  const exec = {
    apiVersion: "client.authentication.k8s.io/v1",
    command,
    args: [issue(status)],
    env: [{ name: "LOG", value: log }],
    provideClusterInfo: true,
    interactiveMode: "Never",
  };
  return {
    exec,
    issue,
    runs: () =>
      readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
  };
}

test("a token file is read again after a 401, and after a minute", async ({ cluster }) => {
  const write = scratchFiles();
  await using client = await connectAs(cluster, { tokenFile: write("token", "revoked") });
  await expect(whoAmI(client)).rejects.toMatchObject({ code: 401 });
  write("token", `${await tokenOf(cluster, "first")}\n`);
  expect(await nameOf(client)).toBe("first");
  write("token", await tokenOf(cluster, "second"));
  expect(await nameOf(client)).toBe("first");
  passSeconds(61);
  expect(await nameOf(client)).toBe("second");
});

test("a rotated certificate is used once both its files are there", async ({ cluster }) => {
  const write = scratchFiles();
  const first = await cluster.plane.authority.issue({ name: "first" });
  const second = await cluster.plane.authority.issue({ name: "second" });
  await using client = await connectAs(cluster, {
    "client-certificate": write("crt", first.cert),
    "client-key": write("key", first.key),
  });
  expect(await nameOf(client)).toBe("first");
  write("crt", second.cert);
  passSeconds(61);
  expect(await nameOf(client)).toBe("first");
  write("key", second.key);
  passSeconds(61);
  expect(await nameOf(client)).toBe("second");
});

test("a plugin runs once for many requests, and again when its credential expires", async ({
  cluster,
}) => {
  const expirationTimestamp = new Date(Date.now() + 3_600_000).toISOString();
  const { exec, issue, runs } = plugin({
    token: await tokenOf(cluster, "first"),
    expirationTimestamp,
  });
  await using client = await connectAs(cluster, { exec });
  expect(await Promise.all([nameOf(client), nameOf(client)])).toEqual(["first", "first"]);

  const { cert, key } = await cluster.plane.authority.issue({ name: "second" });
  issue({ clientCertificateData: cert, clientKeyData: key });
  passSeconds(120);
  expect(await nameOf(client)).toBe("first");
  expect(runs()).toMatchObject([
    { kind: "ExecCredential", spec: { interactive: false, cluster: { server: cluster.server } } },
  ]);
  passSeconds(3600);
  expect(await nameOf(client)).toBe("second");
});

test("a plugin runs again after a 401", async ({ cluster }) => {
  const { exec, issue } = plugin({ token: "revoked" });
  await using client = await connectAs(cluster, { exec });
  await expect(whoAmI(client)).rejects.toMatchObject({ code: 401 });
  issue({ token: await tokenOf(cluster, "fresh") });
  expect(await nameOf(client)).toBe("fresh");
});

test.for([
  [
    { command: "keelson-no-such-plugin", installHint: "Ask your admin." },
    "not installed. Ask your admin.",
  ],
  [{ command: "false" }, "the credential plugin false ended with 1"],
  [
    { command: "echo", args: ["hunter2"] },
    /^the credential plugin echo printed no ExecCredential[^2]*$/,
  ],
])("a failing plugin %j is explained", async ([exec, message], { cluster }) => {
  await using client = await connectAs(cluster, { exec });
  await expect(whoAmI(client)).rejects.toThrow(message);
});

test("impersonates a user with groups and extras", async ({ cluster }) => {
  const { token } = cluster.plane.connection;
  const extra = { "example.com/scopes": ["x", "y"] };
  await using client = await connectAs(cluster, {
    token,
    as: "tester",
    "as-uid": "7",
    "as-groups": ["a", "b"],
    "as-user-extra": extra,
  });
  expect(await whoAmI(client)).toEqual({
    username: "tester",
    uid: "7",
    groups: ["a", "b", "system:authenticated"],
    extra,
  });
});

test("a service account's mounted files connect", async ({ cluster }) => {
  const write = scratchFiles();
  const { hostname, port } = new URL(cluster.server);
  setEnvironment({ KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port });
  write("ca.crt", cluster.plane.connection.ca);
  write("namespace", "home\n");
  const context = await inClusterContext(dirname(write("token", await tokenOf(cluster, "pod"))));
  await using client = connectWith(await resolveConnection(context));
  expect([await nameOf(client), client.namespace]).toEqual(["pod", "home"]);
});

test("takes client-node's KubeConfig, with its authenticators and providers", async ({
  cluster,
}) => {
  const token = await tokenOf(cluster, "custom");
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(cluster.kubeconfig);
  await using plain = await connect({ kubeconfig });
  expect([await nameOf(plain), plain.namespace]).toEqual(["admin", cluster.namespace]);

  const custom = new KubeConfig();
  custom.loadFromFile(kubeconfigFor(cluster, {}));
  custom.addAuthenticator({
    isAuthProvider: () => true,
    applyAuthentication: async (_user, { headers }) => (headers.Authorization = `Bearer ${token}`),
  });
  await using authenticated = await connect({ kubeconfig: custom });
  expect(await nameOf(authenticated)).toBe("custom");

  await using provided = await connectAs(cluster, {
    "auth-provider": { name: "oidc", config: { "id-token": token } },
  });
  expect(await nameOf(provided)).toBe("custom");
  const context = await loadKubeconfig({ kubeconfig });
  expect(await resolveConnection(context)).toMatchObject(cluster.plane.connection);
});

test("the server must prove its name, unless told otherwise", async ({ cluster }) => {
  const attempt = async (changes) => {
    await using client = connectWith({ ...cluster.plane.connection, ...changes });
    return await nameOf(client).catch(String);
  };
  const stranger = (await createCertificateAuthority()).cert;
  expect(await attempt({ ca: stranger })).toMatch(/^ConnectionError: cannot reach/);
  expect(await attempt({ tlsServerName: "other" })).toContain("does not match");
  expect(await attempt({ tlsServerName: "localhost" })).toBe("admin");
  expect(await attempt({ ca: undefined, insecureSkipTlsVerify: true })).toBe("admin");
  expect(await attempt({ ca: "typo" })).toContain("the CA is not PEM");
});
