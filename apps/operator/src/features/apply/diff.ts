import { styleText } from "node:util";
import { formatChanges, planApply, type Change } from "@keelson/apply";
import type { KubeObject } from "@keelson/types";
import { runBatch } from "./batch.ts";
import type { InputFlags } from "./flags.ts";
import { nameOf } from "./report.ts";

/** `keelson diff`. */
export async function runDiff(
  flags: InputFlags,
): Promise<{ succeeded: boolean; differs: boolean }> {
  // Node knows when colour is wanted: on a terminal, and as NO_COLOR and FORCE_COLOR say.
  const color = styleText("bold", "-") !== "-";
  let differs = false;
  const describe = (object: KubeObject, changes: readonly Change[]) => {
    if (changes.length === 0) return "";
    differs = true;
    const { namespace } = object.metadata;
    const title = styleText("bold", nameOf(object) + (namespace ? ` in ${namespace}` : ""));
    return `${title}\n${formatChanges(changes, { color, indent: "  " })}`;
  };

  const succeeded = await runBatch(flags, {
    run: async ({ applier, resource, object, options }) =>
      describe(object, await applier.diff(resource, object, options)),
    assumeNew: ({ object }) => describe(object, planApply(object, null).changes),
  });
  return { succeeded, differs };
}
