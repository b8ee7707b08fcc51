import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, shell } from "../tools.ts";

/** Runs the commands that docs/packages.md marks with this name, in a new and empty project. */
export async function followTheDocs(parent: string, name: string): Promise<string> {
  const page = readFileSync(join(ROOT, "docs/packages.md"), "utf8");
  const [, commands] = new RegExp(`<!-- test: ${name} -->\\s+\`\`\`sh\n([^\`]+)`).exec(page) ?? [];
  if (!commands) throw new Error(`docs/packages.md has no block called ${name}`);
  const project = join(parent, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const quick = { npm_config_audit: "false", npm_config_prefer_offline: "true" };
  await shell(commands, project, { CLONE: ROOT, ...quick });
  return project;
}
