import { readFile } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import { isJsonObject, messageOf, type JsonObject } from "@keelson/types";
import { ConfigError } from "../errors.ts";
import type { ClusterConfig, UserConfig } from "./context.ts";

/** What one kubeconfig holds, by name. */
export interface Kubeconfig {
  readonly source: string;
  readonly currentContext?: string;
  readonly contexts: ReadonlyMap<string, { cluster?: string; user?: string; namespace?: string }>;
  readonly clusters: ReadonlyMap<string, ClusterConfig>;
  readonly users: ReadonlyMap<string, UserConfig>;
}

const PATH_FIELDS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];
const DATA_FIELDS = ["certificate-authority-data", "client-certificate-data", "client-key-data"];
const TEXT_FIELDS = [
  ...PATH_FIELDS,
  ...DATA_FIELDS,
  "server",
  "proxy-url",
  "tls-server-name",
  "token",
  "cluster",
  "user",
  "namespace",
];

function withAbsolutePaths(entry: JsonObject, folder: string): JsonObject {
  const absolute = { ...entry };
  for (const field of PATH_FIELDS) {
    const path = entry[field];
    if (path && typeof path === "string") absolute[field] = resolve(folder, path);
  }
  const { exec } = entry;
  // A bare command is looked up on PATH.
  if (isJsonObject(exec) && typeof exec.command === "string" && exec.command.includes(sep)) {
    absolute.exec = { ...exec, command: resolve(folder, exec.command) };
  }
  return absolute;
}

/** Indexes a parsed kubeconfig. Its relative paths start at `folder`. */
export function indexKubeconfig(document: unknown, source: string, folder: string): Kubeconfig {
  if (!isJsonObject(document)) throw new ConfigError(`${source} is not a kubeconfig`);
  const named = <T>(field: string): Map<string, T> => {
    const list = document[`${field}s`] ?? [];
    if (!Array.isArray(list)) throw new ConfigError(`${source}: ${field}s is not a list`);
    const entries = new Map<string, T>();
    for (const [index, item] of (list as unknown[]).entries()) {
      const entry = isJsonObject(item) && (item[field] ?? {});
      if (!isJsonObject(item) || typeof item.name !== "string" || !isJsonObject(entry)) {
        throw new ConfigError(`${source}: ${field}s[${index}] needs a name and a ${field}`);
      }
      const mistyped = TEXT_FIELDS.find((name) => typeof (entry[name] ?? "") !== "string");
      if (mistyped)
        throw new ConfigError(`${source}: ${field}s[${index}].${field}.${mistyped} is not text`);
      if (entries.has(item.name)) {
        throw new ConfigError(`${source}: two ${field}s are named "${item.name}"`);
      }
      entries.set(item.name, withAbsolutePaths(entry, folder) as T);
    }
    return entries;
  };
  const current = document["current-context"];
  return {
    source,
    currentContext: typeof current === "string" ? current : undefined,
    contexts: named("context"),
    clusters: named("cluster"),
    users: named("user"),
  };
}

/** Reads one file, or gives `undefined` if there is none. */
export async function readKubeconfig(path: string): Promise<Kubeconfig | undefined> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") return undefined;
    throw new ConfigError(`cannot read ${path}: ${messageOf(cause)}`, { cause });
  });
  if (!bytes) return undefined;
  const { parseDocuments } = await import("./yaml.ts"); // a Pod has no file, and never loads it
  const contents = parseDocuments(bytes, path).filter((content) => content !== null);
  if (contents.length > 1) throw new ConfigError(`${path} holds more than one YAML document`);
  return indexKubeconfig(contents[0] ?? {}, path, dirname(path));
}
