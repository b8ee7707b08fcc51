import { withoutNulls } from "@keelson/apply";
import {
  describeObject,
  fieldAt,
  keyOf,
  type Json,
  type ObjectRef,
  type Unstructured,
} from "@keelson/types";
import type { K8sClient } from "../config.ts";
import { NodeCluster } from "../api/node-cluster.ts";
import { NodePool } from "../api/node-pool.ts";
import { InvalidInputError, NotReadyError } from "../errors.ts";
import { checked } from "../inputs.ts";

/** An object, and the file that it came from. */
export interface Sourced<T = Unstructured> {
  readonly object: T;
  readonly source: string;
}

/** Puts the file's name in front of what is wrong with its objects. */
export async function inFile<T>(source: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const isAboutInput = error instanceof InvalidInputError || error instanceof NotReadyError;
    throw isAboutInput ? new InvalidInputError(source, error.message) : error;
  }
}

// The API server takes a field that is left empty as absent.
const asStored = (object: Unstructured) => withoutNulls(object as Json) as object;

const refKey = ({ name, namespace = "default" }: ObjectRef) => keyOf({ name, namespace });

/** A `K8sClient` that finds NodeClusters and Secrets among these objects. */
export function clientOver(objects: readonly Unstructured[]): K8sClient {
  const byKey = new Map(objects.map((item) => [`${item.kind} ${refKey(item.metadata)}`, item]));
  return {
    getCluster: (ref) => byKey.get(`NodeCluster ${refKey(ref)}`) as NodeCluster | undefined,
    getSecretValue(ref, key) {
      const secret = byKey.get(`Secret ${refKey(ref)}`);
      const [text, encoded] = ["stringData", "data"].map((part) => fieldAt(secret, [part, key]));
      if (typeof text === "string") return text;
      return typeof encoded === "string" ? Buffer.from(encoded, "base64").toString() : undefined;
    },
  };
}

/** Sorts manifests into clusters, pools and Secrets. Other kinds are skipped, unless misspelt. */
export async function sortObjects(manifests: readonly Sourced[]) {
  const clusters: Sourced<NodeCluster>[] = [];
  const pools: Sourced<NodePool>[] = [];
  const secrets: Unstructured[] = [];
  for (const { object, source } of manifests) {
    await inFile(source, () => {
      if (object.kind === "Secret") secrets.push(object);
      else if (object.kind === NodeCluster.kind) {
        clusters.push({ object: checked(NodeCluster, asStored(object)), source });
      } else if (object.kind === NodePool.kind) {
        pools.push({ object: checked(NodePool, asStored(object)), source });
      } else if (
        object.apiVersion.startsWith(`${NodeCluster.group}/`) &&
        /^node/i.test(object.kind)
      ) {
        throw new InvalidInputError(
          describeObject(object),
          "kind: must be NodeCluster or NodePool",
        );
      }
    });
  }
  const k8sClient = clientOver([...secrets, ...clusters.map(({ object }) => object)]);
  return { clusters, pools, k8sClient };
}
