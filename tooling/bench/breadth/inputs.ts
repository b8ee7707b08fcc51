import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readManifests, toYaml } from "@keelson/apply/manifests";
import { resource, type KubeObject, type Unstructured } from "@keelson/types";
import { keelson } from "../../e2e/keelson.ts";

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const fields = <T>(count: number, make: (index: number) => T): Record<string, T> =>
  Object.fromEntries(times(count, (index) => [`field${index}`, make(index)]));

/** How often a pattern occurs in a text. */
export const countOf = (pattern: RegExp, text: string) =>
  text.match(new RegExp(pattern, "gm"))?.length ?? 0;

export const settings = (index: number, value = "first") => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: `settings-${index}`, namespace: "shop", labels: { tier: `t${index % 7}` } },
  data: { value, "app.ini": `[server]\nport = ${8000 + index}\nname = "shop ${index}"\n` },
});

export const examplePath = (name: string) =>
  join(import.meta.dirname, "../../../apps/operator/examples", `${name}.yaml`);

/** The objects of one of the operator's examples. */
export async function example<T extends KubeObject[] = Unstructured[]>(name: string): Promise<T> {
  return (await readManifests([examplePath(name)])).map(({ object }): KubeObject => object) as T;
}

export const WebApp = resource({ apiVersion: "example.com/v1", kind: "WebApp" });

export const webApp = (index: number, spec: object = { greeting: `Hello ${index}` }) => ({
  apiVersion: "example.com/v1",
  kind: "WebApp",
  metadata: { name: `app-${index}`, namespace: "default" },
  spec,
});

/** A folder that goes with the stack, and a way to save manifests in it. */
export async function scratchFolder(stack: AsyncDisposableStack) {
  const { path: folder } = stack.use(await mkdtempDisposable(join(tmpdir(), "keelson-bench-")));
  async function save(name: string, objects: readonly object[]): Promise<string> {
    const path = join(folder, `${name}.yaml`);
    await writeFile(path, toYaml(objects));
    return path;
  }
  return { folder, save };
}

/** What a command prints that exits with 1 when something differs. */
export function differences(...args: readonly string[]): Promise<string> {
  return keelson(...args).catch((error: Error & { code: number; stdout: string }) => {
    if (error.code !== 1 || !error.stdout) throw error;
    return error.stdout;
  });
}
