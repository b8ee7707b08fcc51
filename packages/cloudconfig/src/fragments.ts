import { compareBytewise } from "@keelson/types";
import { InvalidInputError } from "./errors.ts";
import type { NodeContents, Sections, Unit, User } from "./ignition.ts";
import { ETCD_DEVICE } from "./node/paths.ts";

/** A fragment, and the words that name it in an error. */
export interface SourcedFragment {
  readonly source: string;
  readonly fragment: Sections;
}

// These hold what the node's own scripts and kubeadm write at boot.
const MANAGED_FOLDER = /^\/(etc\/keelson|opt\/keelson|var\/lib\/keelson|var\/lib\/etcd)(\/|$)/;

function entriesOf({ storage = {} }: Sections) {
  return [
    ...(storage.files ?? []).map((entry) => ({ list: "files", entry })),
    ...(storage.directories ?? []).map((entry) => ({ list: "directories", entry })),
    ...(storage.links ?? []).map((entry) => ({ list: "links", entry })),
  ];
}

function unitPaths({ name, contents, mask, enabled, dropins = [] }: Unit): string[] {
  const path = `/etc/systemd/system/${name}`;
  const replaces = contents !== undefined || mask !== undefined || enabled === false;
  return [...(replaces ? [path] : []), ...dropins.map((dropin) => `${path}.d/${dropin.name}`)];
}

function parentsOf(path: string): string[] {
  return [...path.matchAll(/(?<!^)\//g)].map(({ index }) => path.slice(0, index));
}

/** Refuses fragments that replace what Keelson manages, or that Ignition could not write. */
function checkFragments(managed: NodeContents, fragments: readonly SourcedFragment[]): void {
  const units = managed.sections.systemd?.units ?? [];
  const managedPaths = new Set([
    ...entriesOf(managed.sections).map(({ entry }) => entry.path),
    ...managed.secrets.map(({ path }) => path),
    ...units.flatMap((unit) => unitPaths({ ...unit, contents: "" })),
  ]);
  const kinds = new Map([...managedPaths].flatMap(parentsOf).map((path) => [path, "directories"]));

  for (const { source, fragment } of fragments) {
    const claim = (field: string, path: string, kind: string) => {
      const refuse = (cause: string) => new InvalidInputError(source, `${field}: ${cause}`);
      if (managedPaths.has(path) || MANAGED_FOLDER.test(path)) {
        throw refuse(`${path} is managed by Keelson`);
      }
      if ((kinds.get(path) ?? kind) !== kind) {
        throw refuse(`${path} is already among the ${kinds.get(path)}`);
      }
      for (const parent of parentsOf(path)) {
        if (managedPaths.has(parent) || (kinds.get(parent) ?? "directories") !== "directories") {
          throw refuse(`${path} is under ${parent}, which is not a directory`);
        }
        kinds.set(parent, "directories");
      }
      kinds.set(path, kind);
    };
    for (const { list, entry } of entriesOf(fragment)) claim(`storage.${list}`, entry.path, list);
    for (const path of fragment.systemd?.units?.flatMap(unitPaths) ?? []) {
      claim("systemd.units", path, "units");
    }
    if (
      fragment.storage?.filesystems?.some((fs) => fs.device === ETCD_DEVICE || fs.label === "etcd")
    ) {
      const cause = `${ETCD_DEVICE} and the label etcd belong to the etcd volume`;
      throw new InvalidInputError(source, `storage.filesystems: ${cause}`);
    }
  }
}

/**
 * One item for each key, sorted by it. A later item's fields replace an earlier one's, but for those
 * that `combine` makes of them all.
 */
function mergeBy<Key extends string, T extends Record<Key, string>>(
  key: Key,
  items: readonly T[],
  combine?: (namesakes: readonly T[]) => Partial<T>,
): T[] | undefined {
  const merged = Array.from(Map.groupBy(items, (item) => item[key]).values(), (namesakes) => ({
    ...namesakes.reduce((earlier, later) => ({ ...earlier, ...later })),
    ...combine?.(namesakes),
  }));
  return merged.length > 0 ? merged.sort((a, b) => compareBytewise(a[key], b[key])) : undefined;
}

const gather = <Holder, T>(
  holders: readonly Holder[],
  pick: (holder: Holder) => readonly T[] | undefined,
) => holders.flatMap((holder) => pick(holder) ?? []);

const distinct = (texts: readonly string[]) => [...new Set(texts)].sort();

function combineUnits(units: readonly Unit[]) {
  const dropins = gather(units, (unit) => unit.dropins);
  return { dropins: mergeBy("name", dropins) };
}

const combineUsers = (users: readonly User[]) => ({
  groups: distinct(gather(users, (user) => user.groups)),
  sshAuthorizedKeys: distinct(gather(users, (user) => user.sshAuthorizedKeys)),
});

/** Merges the fragments, in order, over what Keelson manages. */
export function withFragments(
  managed: NodeContents,
  fragments: readonly SourcedFragment[],
): NodeContents {
  if (fragments.length > 0) checkFragments(managed, fragments);
  const all = [managed.sections, ...fragments.map(({ fragment }) => fragment)];
  const filesystems = gather(all, ({ storage }) => storage?.filesystems);
  const directories = gather(all, ({ storage }) => storage?.directories);
  const files = gather(all, ({ storage }) => storage?.files);
  const links = gather(all, ({ storage }) => storage?.links);
  const units = gather(all, ({ systemd }) => systemd?.units);
  const users = gather(all, ({ passwd }) => passwd?.users);
  const sections = {
    storage: {
      filesystems: mergeBy("device", filesystems),
      directories: mergeBy("path", directories),
      files: mergeBy("path", files),
      links: mergeBy("path", links),
    },
    systemd: { units: mergeBy<"name", Unit>("name", units, combineUnits) },
    passwd: { users: mergeBy<"name", User>("name", users, combineUsers) },
  };
  return { sections, secrets: mergeBy("path", managed.secrets) ?? [] };
}
