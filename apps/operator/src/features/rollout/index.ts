import type { Feature } from "../../feature.ts";

export const rollout: Feature = {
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
