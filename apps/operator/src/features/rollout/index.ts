import type { Feature } from "../../feature.ts";
import { addRolloutCommands } from "./commands.ts";

export const rollout: Feature = {
  addCommands: addRolloutCommands,
  operator: {
    group: "fleet",
    async load() {
      const { rolloutControllers, rolloutResources } = await import("@keelson/rollout");
      return {
        crds: () => rolloutResources.map((resource) => resource.crd()),
        controllers: ({ namespace }) =>
          rolloutControllers({ selection: { operatorNamespace: namespace } }),
      };
    },
  },
};
