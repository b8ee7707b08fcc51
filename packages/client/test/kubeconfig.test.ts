import { delimiter, dirname, join } from "node:path";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { connectWith, loadKubeconfig } from "../src/index.ts";
import { scratchFiles, setEnvironment } from "./helpers.ts";

const config = (name, server) => `# a comment
current-context: ${name}
contexts: [{name: ${name}, context: {cluster: shared, user: ${name}, namespace: ${name}-space}}]
clusters:
  - name: shared
    cluster:
      server: ${server}
      certificate-authority: pki/ca.crt
users: [{name: ${name}, user: {tokenFile: token, exec: {command: ./bin/login}}}]
`;

test("of several files the first to set a name wins, and paths start at each file", async () => {
  const write = scratchFiles();
  const files = [
    write("a/config", config("a", "https://a")),
    write("b/config", config("b", "https://b")),
  ];
  setEnvironment({ KUBECONFIG: [`${files[0]}.missing`, ...files].join(delimiter) });
  const [a, b] = files.map((file) => dirname(file));

  expect(await loadKubeconfig()).toMatchObject({ name: "a", namespace: "a-space" });
  expect(await loadKubeconfig({ context: "b", namespace: "other" })).toEqual({
    name: "b",
    namespace: "other",
    cluster: { server: "https://a", "certificate-authority": join(a, "pki/ca.crt") },
    user: { tokenFile: join(b, "token"), exec: { command: join(b, "bin/login") } },
  });
  expect((await loadKubeconfig({ kubeconfig: files[1] })).cluster.server).toBe("https://b");
});

test("a file reads the same however it was saved", async () => {
  const write = scratchFiles();
  const text = config("a", "https://a");
  const load = (content) => loadKubeconfig({ kubeconfig: write("config", content) });
  const clean = await load(text);
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const saved of [
    `\uFEFF${text}`,
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `---\n---\n${text}---\n`,
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    expect(await load(saved)).toEqual(clean);
  }
});

test.for([
  ["", "there is no context in"],
  ["[]", "is not a kubeconfig"],
  ["users: 3", "users is not a list"],
  ["users: [{user: {}}]", "users[0] needs a name and a user"],
  ["users: [{name: a}, {name: a}]", 'two users are named "a"'],
  ["users: [{name: a, user: {token: [hunter2]}}]", "users[0].user.token is not text"],
  ["users: *hunter2", "not valid YAML"],
  ["contexts: [{name: a}]", "no current-context is set"],
  ["current-context: b\ncontexts: [{name: a}]", 'there is no context "b"'],
  ["current-context: a\ncontexts: [{name: a, context: {cluster: c}}]", 'there is no cluster "c"'],
  ["a: 1\ntoken: hunter2: x", "config:2: not valid YAML"],
  ["a: 1\n---\nb: 2", "more than one YAML document"],
])("%j is refused with its path and cause", async ([text, cause]) => {
  const kubeconfig = scratchFiles()("config", text);
  const error = await loadKubeconfig({ kubeconfig }).catch((thrown) => thrown);
  expect(error.message).toContain(cause);
  expect(error.message).toContain(kubeconfig);
  expect(inspect(error)).not.toContain("hunter2");
});

test("the Pod's own cluster is used only when nothing else is named", async () => {
  const home = dirname(scratchFiles()("empty", ""));
  setEnvironment({ KUBECONFIG: undefined, HOME: home, KUBERNETES_SERVICE_HOST: undefined });
  await expect(loadKubeconfig()).rejects.toThrow(`there is no kubeconfig at ${home}/.kube/config`);
  setEnvironment({ KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "6443" });
  expect((await loadKubeconfig()).cluster.server).toBe("https://[::1]:6443");
  await expect(loadKubeconfig({ kubeconfig: join(home, "typo") })).rejects.toThrow("no kubeconfig");
  await expect(loadKubeconfig({ context: "other" })).rejects.toThrow("no kubeconfig");
});

test("a server that is no URL is refused", () => {
  expect(() => connectWith({ server: "cluster:6443" })).toThrow("is not an http or https URL");
});
