import { describeObject } from "@keelson/types";
import type { CloudTags, HAMaster, Images } from "./config.ts";
import { InvalidInputError } from "./errors.ts";

const AWS_CNI_VERSION = "v1.20.4-eksbuild.1";

/** The collaborators that need nothing but the NodeCluster. */
export const fromSpec: CloudTags & HAMaster & Images = {
  tagsOf: ({ spec }) => spec.tags ?? {},

  mastersOf({ spec }) {
    const { replicas, availabilityZones: zones } = spec.controlPlane;
    const ids = replicas === 1 ? [0] : [1, 2, 3];
    return ids.map((id, index) => ({ id, availabilityZone: zones[index % zones.length] ?? "" }));
  },

  imagesOf(cluster, architecture) {
    const { version, etcdVersion, sysext } = cluster.spec.kubernetes;
    const image = sysext[architecture];
    if (!image) {
      const problem = `spec.kubernetes.sysext.${architecture}: is required for ${architecture} nodes`;
      throw new InvalidInputError(describeObject(cluster), problem);
    }
    const file = `kubernetes-${version}-${architecture === "amd64" ? "x86-64" : "arm64"}.raw`;
    return {
      kubernetesVersion: version,
      etcdVersion,
      awsCNIVersion: cluster.spec.awsCNI?.version ?? AWS_CNI_VERSION,
      sysext: {
        url: image.url ?? `https://extensions.flatcar.org/extensions/${file}`,
        sha256: image.sha256,
      },
    };
  },
};
