import { join } from "node:path";
import { describeObject } from "@keelson/types";
import type { NodeCluster } from "../api/node-cluster.ts";
import type { ClusterDefaults } from "../config.ts";
import { InvalidInputError } from "../errors.ts";
import { describeChanges, openConfig } from "../inspect.ts";
import { searchersFor } from "../keys.ts";
import type { PlannedConfig } from "../plan.ts";
import { localEncrypter } from "../seal.ts";
import { TCCPN } from "../tccpn.ts";
import { clusterMissing, TCNP } from "../tcnp.ts";
import { folderStore, namesIn, readIfPresent, readSavedText } from "./files.ts";
import {
  keyFolderOf,
  LOCAL_KEY_FILES,
  newFolderKeys,
  readKeyFolder,
  writeKeyFolder,
} from "./key-folder.ts";
import { inFile, sortObjects, type Sourced } from "./objects.ts";

/** What the offline functions take. */
export interface FolderOptions extends ClusterDefaults {
  /** The folder of the configs. Keys are in `secrets/CLUSTER/` under it. */
  readonly out: string;
}

/** Refuses to make configs that could not join the nodes booted from those in the folder. */
function checkContinuity(cluster: NodeCluster, files: string[], missingKeys: string | undefined) {
  const { name } = cluster.metadata;
  const has = (id: number) => files.includes(`cluster-${name}-tccpn-${id}.ign`);
  const replicas = has(0) ? 1 : [1, 2, 3].some(has) ? 3 : undefined;
  const refuse = (problem: string) =>
    new InvalidInputError(
      describeObject(cluster),
      `${problem}. For a new cluster, use a new folder`,
    );
  if (replicas && missingKeys) {
    throw refuse(`it has configs already, but their keys are not in ${missingKeys}: restore them`);
  }
  if (replicas && replicas !== cluster.spec.controlPlane.replicas) {
    throw refuse(`spec.controlPlane.replicas: was ${replicas}, and etcd's members cannot change`);
  }
}

/** Checks everything and plans every config, without writing. */
async function planFolder(manifests: readonly Sourced[], { out, ...defaults }: FolderOptions) {
  const { clusters, pools, k8sClient } = await sortObjects(manifests);
  const files = (await namesIn(out)).filter((name) => name.endsWith(".ign"));
  const newKeys: (() => Promise<void>)[] = [];
  const poolMakers = new Map<string, TCNP>();
  const configs = new Map<string, { planned: PlannedConfig; maker: TCCPN | TCNP }>();
  const add =
    (object: { kind: string; metadata: { name: string } }, maker: TCCPN | TCNP) =>
    (plans: PlannedConfig[]) => {
      for (const planned of plans) {
        if (configs.has(planned.name)) {
          throw new InvalidInputError(describeObject(object), `${planned.name} is defined twice`);
        }
        configs.set(planned.name, { planned, maker });
      }
    };

  for (const { object: cluster, source } of clusters) {
    const { name } = cluster.metadata;
    const folder = keyFolderOf(out, name);
    const kept = await readKeyFolder(folder);
    const found = kept ?? (await newFolderKeys());
    if (!kept) newKeys.push(() => writeKeyFolder(folder, found));
    const encrypter = localEncrypter(found.localKeys);
    const config = { ...defaults, ...searchersFor(found.keys), encrypter, k8sClient };
    const masters = new TCCPN({ config });
    await inFile(source, async () => {
      if (poolMakers.has(name))
        throw new InvalidInputError(describeObject(cluster), "is defined twice");
      checkContinuity(cluster, files, kept ? undefined : folder);
      await masters.plan(cluster).then(add(cluster, masters));
    });
    poolMakers.set(name, new TCNP({ config }));
  }
  for (const { object: pool, source } of pools) {
    await inFile(source, async () => {
      const maker = poolMakers.get(pool.spec.cluster);
      if (!maker) throw clusterMissing(pool);
      await maker.plan(pool).then(add(pool, maker));
    });
  }
  if (configs.size === 0) {
    const sources = [...new Set(manifests.map(({ source }) => source))];
    throw new InvalidInputError(sources.join(", "), "there is no NodeCluster");
  }
  const leftovers = files.filter((file) => !configs.has(file.slice(0, -".ign".length)));
  return { configs: [...configs.values()], newKeys, leftovers };
}

/** What `renderToFolder` did with one file. A `leftover` belongs to none of the objects. */
export interface RenderedFile {
  readonly file: string;
  readonly outcome: "written" | "unchanged" | "leftover";
}

/**
 * Writes one `*.ign` for each master and pool in the manifests, sealed with local keys. Bad input
 * writes nothing, an unchanged config keeps its bytes, and nothing is ever deleted.
 */
export async function renderToFolder(
  manifests: readonly Sourced[],
  options: FolderOptions,
): Promise<RenderedFile[]> {
  const { configs, newKeys, leftovers } = await planFolder(manifests, options);
  for (const save of newKeys) await save();
  const store = folderStore(options.out);
  const results: RenderedFile[] = [];
  for (const { planned, maker } of configs) {
    const { name, written } = await maker.publish(planned, store);
    results.push({
      file: join(options.out, `${name}.ign`),
      outcome: written ? "written" : "unchanged",
    });
  }
  const left = (name: string): RenderedFile => ({
    file: join(options.out, name),
    outcome: "leftover",
  });
  return [...results, ...leftovers.map(left)];
}

/** A rendered file's contents, unsealed if its key is in `secrets/` under `out`. */
export function openRendered(text: string, { file, out }: { file: string; out: string }) {
  return openConfig(text, file, ({ cluster, role }) =>
    readSavedText(join(keyFolderOf(out, cluster), LOCAL_KEY_FILES[role])),
  );
}

/** What `renderToFolder` would change in each file, as a diff with secrets masked. */
export async function diffFolder(
  manifests: readonly Sourced[],
  options: FolderOptions,
): Promise<{ file: string; changes: string }[]> {
  const { out } = options;
  const changed = [];
  for (const { planned } of (await planFolder(manifests, options)).configs) {
    const file = join(out, `${planned.name}.ign`);
    const text = await readIfPresent(file);
    if (text !== undefined && planned.matches(text)) continue;
    const changes =
      text === undefined
        ? "It is new.\n"
        : describeChanges(await openRendered(text, { file, out }), planned.contents());
    changed.push({ file, changes: changes || "It is sealed again.\n" });
  }
  return changed;
}
