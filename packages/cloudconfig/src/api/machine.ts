import { conditions, z } from "@keelson/types/schema";
import { kubeletArguments } from "./arguments.ts";
import { labelKey, labelValue } from "./fields.ts";
import { fragment } from "./fragment.ts";

export const fragments = z.array(fragment).max(100).optional();

// The kubelet exits if it is told to give itself such a label.
const RESERVED_LABEL = /^([^/]+\.)?(kubernetes|k8s)\.io\//;
const KUBELET_LABEL = /^([^/]+\.)?(node|kubelet)\.kubernetes\.io\//;

const nodeLabelKey = labelKey
  .refine(
    (key) => !RESERVED_LABEL.test(key) || KUBELET_LABEL.test(key),
    "is reserved: under kubernetes.io and k8s.io, use node.kubernetes.io",
  )
  .refine((key) => !key.startsWith("keelson.dev/"), "is managed by Keelson");

/** The fields that the control plane and a pool have in common. */
export const machineFields = {
  architecture: z
    .enum(["amd64", "arm64"])
    .default("amd64")
    .describe("Which Kubernetes system extension the nodes download."),
  labels: z.record(nodeLabelKey, labelValue).optional().describe("Labels of each Node."),
  kubeletExtraArgs: kubeletArguments
    .optional()
    .describe("Kubelet arguments as `--name=value`, after those of the cluster."),
  maxPods: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("Pods per node. By default a node works it out from its instance type."),
  fragments: fragments.describe("Ignition fragments, merged after those of the cluster."),
};

export type Machine = z.output<z.ZodObject<typeof machineFields>>;

/** The status of anything that has configs. */
export const statusFields = {
  conditions: conditions().describe("`Ready` is true once the configs match the spec."),
  configs: z
    .array(
      z.object({
        name: z.string().describe("The last part of the S3 key."),
        url: z.string().describe("Where the config is stored."),
        fingerprint: z.string().describe("Changes exactly when the config's contents do."),
        userData: z.string().describe("Launch template user data that pins the config's hash."),
        masterID: z.int().optional().describe("The master that the config is for."),
        availabilityZone: z.string().optional().describe("Where that master belongs."),
      }),
    )
    .describe("The current configs: one for each master, or one for a pool."),
  tags: z.record(z.string(), z.string()).describe("The tags on the current configs."),
  locations: z
    .array(
      z.object({
        region: z.string().describe("The bucket's region."),
        bucket: z.string().describe("The bucket."),
        prefix: z.string().describe("The start of every key."),
        arn: z.string().describe("The resource for the nodes' IAM policy."),
      }),
    )
    .describe("Everywhere that configs were stored. Deleting the object empties them."),
};
