import { randomBytes } from "node:crypto";
import {
  clientOver,
  generateKeys,
  localEncrypter,
  searchersFor,
  TCCPN,
} from "@keelson/cloudconfig";

// Make these once and keep them: nodes from other keys cannot join the cluster.
const keys = await generateKeys();
const newKey = () => randomBytes(32).toString("base64");
const encrypter = localEncrypter({ tccpn: newKey(), tcnp: newKey() });

const masters = new TCCPN({
  config: { ...searchersFor(keys), encrypter, k8sClient: clientOver([]) },
});
const cluster = {
  metadata: { name: "prod" },
  spec: {
    region: "eu-west-1",
    domain: "example.com",
    // Put in the hash that Flatcar publishes for this version's system extension.
    kubernetes: { version: "v1.34.3", sysext: { amd64: { sha256: "0".repeat(64) } } },
    controlPlane: { replicas: 3, availabilityZones: ["eu-west-1a", "eu-west-1b"] },
  },
} as const;

export const paths = await masters.newPaths(cluster);
export const templates = await masters.newTemplates(cluster);
console.log(paths);
