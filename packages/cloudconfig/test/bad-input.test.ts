import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged } from "../../../tooling/e2e/damage.ts";
import { overlap } from "../src/cidr.ts";
import { checkKeys, describeChanges, diffFolder, InvalidInputError, TCCPN } from "../src/index.ts";
import { configFor, keys, nodeCluster, plan, sshKey } from "./support/objects.ts";

const cluster = (spec) => ({ cluster: spec });
const pool = (spec) => ({ pool: spec });
const fragment = (value) => pool({ fragments: [value] });
const files = (...paths) => fragment({ storage: { files: paths.map((path) => ({ path })) } });
const user = (name, publicKey) => cluster({ ssh: { users: [{ name, publicKey }] } });
const taint = { key: "a", effect: "NoSchedule" };

test.for([
  [
    "NodeCluster prod: spec.controlPlane.replicas: must be 1 or 3",
    cluster({ controlPlane: { replicas: 2 } }),
  ],
  [
    "spec.network.serviceCIDR (by default 10.96.0.0/12): overlaps spec.network.podCIDR (10.100.0.0/16)",
    cluster({ network: { podCIDR: "10.100.0.0/16" } }),
  ],
  [
    "dockerBridgeCIDR (by default 172.17.0.1/16): overlaps spec.network.vpcCIDR",
    cluster({ network: { vpcCIDR: "172.16.0.0/12" } }),
  ],
  [
    "spec.network.podCIDR: must be an IPv4 network",
    cluster({ network: { podCIDR: "10.2.0.1/16" } }),
  ],
  [
    "spec.network.serviceCIDR: must be an IPv4 network",
    cluster({ network: { serviceCIDR: "10.300.0.0/16" } }),
  ],
  [
    "dockerBridgeCIDR: must be a host address",
    cluster({ network: { dockerBridgeCIDR: "172.18.0.0/16" } }),
  ],
  ['spec.network: Unrecognized key: "podCidr"', cluster({ network: { podCidr: "10.2.0.0/16" } })],
  [
    "spec.ssh.users[0].publicKey: must be one whole OpenSSH public key",
    user("a", sshKey(1).slice(0, 60)),
  ],
  ["publicKey: must be one whole", user("a", sshKey(1).replace("ed25519", "rsa"))],
  ["publicKey: must be one whole", user("a", `${sshKey(1)}\n${sshKey(2)}`)],
  ["spec.ssh.users[0].name: must not be root", user("root", sshKey(1))],
  ["name: must be a Linux user", user("a;b", sshKey(1))],
  [
    "apiExtraArgs[0]: --etcd-servers is managed by Keelson",
    cluster({ controlPlane: { apiExtraArgs: ["--etcd-servers=x"] } }),
  ],
  [
    "must keep NodeRestriction",
    cluster({ controlPlane: { apiExtraArgs: ["--enable-admission-plugins=A"] } }),
  ],
  [
    "NodePool general: spec.kubeletExtraArgs[0]: --node-ip is managed",
    pool({ kubeletExtraArgs: ["--node-ip=1"] }),
  ],
  ["kubeletExtraArgs[0]: must be --name=value", pool({ kubeletExtraArgs: ["--node_ip=1"] })],
  ["without spaces, quotes", pool({ kubeletExtraArgs: ["--v=2 --node-ip=1"] })],
  [
    "spec.labels.node-role.kubernetes.io/worker: is reserved",
    pool({ labels: { "node-role.kubernetes.io/worker": "" } }),
  ],
  ["spec.labels.a: must be a label value", pool({ labels: { a: "b,c=d" } })],
  ["spec.taints: repeats a key", pool({ taints: [taint, taint] })],
  ["sysext.arm64: is required", pool({ architecture: "arm64" })],
  [
    "us-east-1a is not in eu-west-1",
    cluster({ controlPlane: { availabilityZones: ["us-east-1a"] } }),
  ],
  [
    "warmIPTarget: cannot be combined",
    cluster({ awsCNI: { prefixDelegation: true, warmIPTarget: 1 } }),
  ],
  [
    "kmsKey: an ARN must start with arn:aws:kms:eu-west-1:",
    cluster({ storage: { bucket: "abc", kmsKey: "arn:aws-cn:kms:x" } }),
  ],
  ["spec.oidc.clientID: is required", cluster({ oidc: { issuerURL: "https://example.com" } })],
  ["spec.irsa.issuer: is required", cluster({ irsa: {} })],
  [
    "pullProgressDeadline: must be a duration",
    cluster({ registry: { pullProgressDeadline: '5m"\nx=1' } }),
  ],
  ["spec.tags.aws:a: is reserved by AWS", cluster({ tags: { "aws:a": "b" } })],
  [
    "spec.fragments[0]: storage.files: /etc/containerd/config.toml is managed",
    files("/etc/containerd/config.toml"),
  ],
  ["/etc/keelson/local.key is managed", files("/etc/keelson/local.key")],
  ["/etc/kubernetes/pki/ca.key is managed", { cluster: files("/etc/kubernetes/pki/ca.key").pool }],
  ["path: must not contain . or ..", files("/etc/x/../keelson/node.json")],
  ["mounts read-only", files("/usr/bin/x")],
  ["/a/b is under /a, which is not a directory", files("/a", "/a/b")],
  ["/etc is already among the directories", files("/etc")],
  [
    "keelson-unseal.service is managed",
    fragment({ systemd: { units: [{ name: "keelson-unseal.service", mask: true }] } }),
  ],
  [
    '"ExecStart=x" is no [Section]',
    fragment({ systemd: { units: [{ name: "a.service", contents: "ExecStart=x" }] } }),
  ],
  [
    "belong to the etcd volume",
    fragment({ storage: { filesystems: [{ device: "/dev/xvdh", format: "xfs" }] } }),
  ],
  [
    "source: is a malformed URL",
    fragment({ storage: { files: [{ path: "/a", contents: { source: "data:,100%" } }] } }),
  ],
  ["Config: sshUserList[0].publicKey", { config: { sshUserList: "a:ssh-rsa AAAA" } }],
  ["Config: calicoCIDR: needs calicoSubnet", { config: { calicoCIDR: 16 } }],
  [
    "Config: calicoSubnet and calicoCIDR: must be",
    { config: { calicoSubnet: "10.2.0.0", calicoCIDR: 33 } },
  ],
  ["spec.domain: Too big", cluster({ domain: "a.".repeat(2 ** 23) })],
  ["ignitionPath: ENOENT", { config: { ignitionPath: "/no/such/folder" } }],
])("refuses: %s", async ([message, input]) => {
  const failure = await plan(input).catch((error) => error);
  expect(failure).toBeInstanceOf(InvalidInputError);
  expect(failure.message).toContain(message);
});

test("refuses a name that could leave its folder", async () => {
  const object = { ...nodeCluster(), metadata: { name: "../x" } };
  await expect(new TCCPN({ config: configFor([]) }).newPaths(object)).rejects.toThrow(
    "NodeCluster: metadata.name: must be",
  );
});

test("an error about a Docker Hub token does not repeat it", async () => {
  const secrets = [{ kind: "Secret", metadata: { name: "hub" }, data: { token: btoa("hunter2") } }];
  const failure = await plan({
    cluster: { registry: { dockerhubToken: { secret: "hub" } } },
    secrets,
  }).catch((error) => error);
  expect(failure.message).toBe(
    "NodeCluster prod: spec.registry.dockerhubToken: token in Secret hub: must be user:password",
  );
});

test.for([
  ["Secret x: ca.key: is missing", { "ca.key": undefined }],
  ["ca.key: does not match ca.crt", { "ca.key": keys["etcd-ca.key"] }],
  ["etcd-ca.crt: must be a certificate in PEM", { "etcd-ca.crt": keys["ca.crt"].slice(0, 200) }],
  ["sa.key: must be an unencrypted private key in PEM", { "sa.key": keys["ca.crt"] }],
  ["encryption.key: must be 32 bytes in base64", { "encryption.key": "short" }],
])("refuses keys: %s", ([message, change]) => {
  expect(() => checkKeys({ ...keys, ...change }, "Secret x")).toThrow(message);
});

test("keys saved with a BOM and CRLF are the same keys", () => {
  const saved = Object.entries(keys).map(([name, text]) => [
    name,
    `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`,
  ]);
  expect(checkKeys(Object.fromEntries(saved), "folder")).toEqual(keys);
});

test("two ranges overlap exactly when they agree on the shorter prefix", async () => {
  const range = fc.tuple(
    fc.tuple(fc.constantFrom(10, 200), fc.nat(3), fc.nat(255), fc.nat(255)),
    fc.nat(32),
  );
  const text = ([bytes, length]) => `${bytes.join(".")}/${length}`;
  const bits = ([bytes], length) =>
    bytes
      .map((byte) => byte.toString(2).padStart(8, "0"))
      .join("")
      .slice(0, length);
  await fc.assert(
    fc.property(range, range, (a, b) => {
      const length = Math.min(a[1], b[1]);
      return overlap(text(a), text(b)) === (bits(a, length) === bits(b, length));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a damaged spec or default is planned or refused, and never crashes", async () => {
  const entry = { path: "/a", mode: 420, contents: { source: "data:,a%20b" } };
  const units = [
    { name: "a.service", contents: "[Unit]\nA=b", dropins: [{ name: "a.conf", contents: "" }] },
  ];
  const input = {
    network: { podCIDR: "10.2.0.0/16", mtu: 1500 },
    ssh: { users: [{ name: "a", publicKey: sshKey(1) }] },
    kubeletExtraArgs: ["--v=2"],
    tags: { a: "b" },
    fragments: [{ storage: { files: [entry] }, systemd: { units } }],
    sshUserList: `a:${sshKey(1, "x,y")}, b:${sshKey(2)}`,
  };
  const property = fc.asyncProperty(damaged(input), ({ sshUserList, ...spec }) =>
    plan({ cluster: spec, config: { sshUserList } }).then(
      ({ masters }) => masters.length === 3,
      (error) => error instanceof InvalidInputError,
    ),
  );
  await fc.assert(property, { seed: 10, numRuns: 300 });
});

test("names the first problems, and counts the rest", async () => {
  const labels = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`a${at}`, "!"]));
  await expect(plan(pool({ labels }))).rejects.toThrow(/a19: must be a label value; and 10 more$/);
});

test("names the field of a 64-bit integer in a file", async () => {
  const object = nodeCluster({ controlPlane: { maxPods: 2n ** 60n } });
  await expect(
    diffFolder([{ object, source: "f.yaml" }], { out: "/no/such/folder" }),
  ).rejects.toThrow("f.yaml: NodeCluster prod: spec.controlPlane.maxPods");
});

test("merges one unit and one user that are named 30,000 times", async () => {
  const fragments = Array.from({ length: 30 }, (_, index) => {
    const names = Array.from({ length: 1000 }, (_each, at) => `n${index}-${at}`);
    const units = names.map((name) => ({
      name: "a.service",
      dropins: [{ name: `${name}.conf`, contents: "" }],
    }));
    return {
      systemd: { units },
      passwd: { users: names.map((name) => ({ name: "a", groups: [name] })) },
    };
  });
  const { systemd, passwd } = (await plan(pool({ fragments }))).worker.contents().sections;
  expect([systemd.units[0].dropins.length, passwd.users[0].groups.length]).toEqual([
    30_000, 30_000,
  ]);
});

test("shows a long file that was rewritten whole, without looking for the fewest edits", () => {
  const contents = (word) => {
    const inline = Array.from({ length: 100_000 }, (_, at) => `${word}${at}\n`).join("");
    return {
      sections: { storage: { files: [{ path: "/a", contents: { inline } }] } },
      secrets: [],
    };
  };
  expect(describeChanges(contents("a"), contents("b"))).toContain("-a99999\n+# mode 0644\n+b0\n");
});
