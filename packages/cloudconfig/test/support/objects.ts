import {
  clientOver,
  generateKeys,
  localEncrypter,
  searchersFor,
  TCCPN,
  TCNP,
  type PlannedConfig,
} from "../../src/index.ts";

export const keys = await generateKeys();
export const localKeys = { tccpn: "key-of-the-masters", tcnp: "key-of-the-workers" };

/** A well-formed Ed25519 public key. */
export function sshKey(fill: number, comment = "someone@example.com"): string {
  const header = Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20");
  return `ssh-ed25519 ${Buffer.concat([header, Buffer.alloc(32, fill)]).toString("base64")} ${comment}`;
}

/** A NodeCluster called `prod`. `kubernetes` and `controlPlane` add to their defaults. */
export function nodeCluster({ kubernetes = {}, controlPlane = {}, ...spec } = {}) {
  return {
    apiVersion: "keelson.dev/v1alpha1",
    kind: "NodeCluster",
    metadata: { name: "prod" },
    spec: {
      region: "eu-west-1",
      domain: "example.com",
      kubernetes: {
        version: "v1.34.3",
        sysext: { amd64: { sha256: "a".repeat(64) } },
        ...kubernetes,
      },
      controlPlane: {
        replicas: 3,
        availabilityZones: ["eu-west-1a", "eu-west-1b"],
        ...controlPlane,
      },
      ...spec,
    },
  };
}

export function nodePool(spec = {}, name = "general") {
  return {
    apiVersion: "keelson.dev/v1alpha1",
    kind: "NodePool",
    metadata: { name },
    spec: { cluster: "prod", ...spec },
  };
}

export function configFor(objects, config = {}) {
  const collaborators = { encrypter: localEncrypter(localKeys), k8sClient: clientOver(objects) };
  return { ...searchersFor(keys), ...collaborators, ...config };
}

/** The configs of a cluster and one pool. */
export async function plan({ cluster = {}, pool = {}, config = {}, secrets = [] } = {}) {
  const object = nodeCluster(cluster);
  const options = { config: configFor([object, ...secrets], config) };
  const masters = await new TCCPN(options).plan(object);
  const [worker] = await new TCNP(options).plan(nodePool(pool));
  return { masters, master: masters[0], worker };
}

/** The text of a file, sealed or not. */
export function fileOf(planned: PlannedConfig, path: string) {
  const { sections, secrets } = planned.contents();
  const file = sections.storage?.files?.find((item) => item.path === path);
  return file?.contents?.inline ?? secrets.find((item) => item.path === path)?.text;
}

export const jsonOf = (planned: PlannedConfig, path: string) =>
  JSON.parse(fileOf(planned, path) ?? "null");

/** All that someone without a key can read in a rendered config. */
export function readable(config: string): string {
  const decoded = [...config.matchAll(/data:;base64,([^"]*)/g)].map(([, data]) =>
    Buffer.from(data, "base64"),
  );
  return [config, ...decoded].join("\n");
}

/** A distinctive line of each private key. */
export const secretTexts = Object.entries(keys)
  .filter(([name]) => name.endsWith(".key"))
  .map(([, text]) => text.split("\n").at(text.includes("\n") ? 2 : 0) ?? "");
