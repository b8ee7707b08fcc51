import { describeObject, type DeepReadonly, type KubeObject, type StringMap } from "@keelson/types";
import { z, type DefinedResource } from "@keelson/types/schema";
import { dnsLabel } from "./api/fields.ts";
import type { Machine } from "./api/machine.ts";
import { tags as tagsSchema, type NodeCluster } from "./api/node-cluster.ts";
import type { ClusterCerts, Config, NodeImages, RandomKeys } from "./config.ts";
import { validated } from "./errors.ts";
import type { SourcedFragment } from "./fragments.ts";
import { fromSpec } from "./from-spec.ts";
import type { Sections } from "./ignition.ts";
import { settingsOf, type Defaults, type Settings } from "./settings.ts";
import { templateData, type TemplateData } from "./template-data.ts";

/** Everything that the configs of a control plane or a pool are made from. */
export interface NodeInputs {
  readonly cluster: NodeCluster;
  readonly machine: DeepReadonly<Machine>;
  readonly settings: Settings;
  readonly data: TemplateData;
  readonly images: NodeImages;
  readonly tags: StringMap;
  readonly certs: ClusterCerts;
  readonly keys: RandomKeys;
}

// Names become parts of host names, labels and file names.
const named = z.object({ metadata: z.object({ name: dnsLabel, namespace: dnsLabel.optional() }) });

/** The object with its defaults, or an `InvalidInputError`. */
export function checked<T extends KubeObject>(resource: DefinedResource<T>, object: object): T {
  const { apiVersion, kind } = resource;
  const { metadata } = validated(named, object, kind);
  return validated(
    resource.schema,
    { apiVersion, kind, ...object },
    describeObject({ kind, metadata }),
  );
}

/** The fragments in one field of an object. */
export function fragmentsIn(
  object: KubeObject,
  field: string,
  fragments: readonly Sections[] = [],
): SourcedFragment[] {
  const source = `${describeObject(object)}: ${field}`;
  return fragments.map((fragment, index) => ({ source: `${source}[${index}]`, fragment }));
}

export async function gatherInputs(
  cluster: NodeCluster,
  machine: NodeInputs["machine"],
  { config, defaults }: { config: Config; defaults: Defaults },
): Promise<NodeInputs> {
  const settings = await settingsOf(cluster, defaults, config.k8sClient);
  const images = await (config.images ?? fromSpec).imagesOf(cluster, machine.architecture);
  const tags = validated(tagsSchema, await (config.cloudTags ?? fromSpec).tagsOf(cluster), "tags");
  const data = templateData(cluster, { settings, images, tags });
  // Keys come last, because asking for them may be what makes them.
  const certs = await config.certsSearcher.searchCerts(cluster);
  const keys = await config.randomKeysSearcher.searchKeys(cluster);
  return { cluster, machine, settings, data, images, tags, certs, keys };
}
