import type { SelectionOptions } from "@keelson/revisions";
import type { Feature, RunSettings } from "../../feature.ts";
import { addRolloutCommands } from "./commands.ts";

export const rollout: Feature = {
  addCommands: addRolloutCommands,
  operator: {
    group: "fleet",
    async load() {
      const { rolloutControllers, rolloutResources } = await import("@keelson/rollout");
      return {
        crds: () => rolloutResources.map((resource) => resource.crd()),
        // Staged runs make snapshots, so they obey the placement feature's flags.
        controllers(flags: RunSettings & Partial<SelectionOptions>) {
          const { namespace, skippedNamespaces, skippedApis, allowedApis } = flags;
          return rolloutControllers({
            selection: {
              operatorNamespace: namespace,
              skippedNamespaces,
              skippedApis,
              allowedApis,
            },
          });
        },
      };
    },
  },
};
