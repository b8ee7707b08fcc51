import { readManifests, toYaml } from "@keelson/apply/manifests";
import { renderWorkloads } from "@keelson/reconciler";

// Give it files that hold a CRD, its registration and some instances.
const { children, errors } = await renderWorkloads(await readManifests(process.argv.slice(2)));
if (errors.length > 0) throw new Error(errors.join("\n"));
console.log(toYaml(children));
