const strings = { type: "object", additionalProperties: { type: "string" } };

export const shipCrd = (group = "example.com", crewListType = "map") => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `ships.${group}` },
  spec: {
    group,
    scope: "Namespaced",
    names: { kind: "Ship", plural: "ships" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: {
            type: "object",
            properties: {
              status: strings,
              spec: {
                type: "object",
                properties: {
                  length: { type: "integer" },
                  notes: strings,
                  route: { type: "array", items: { type: "string" } },
                  flags: {
                    type: "array",
                    items: { type: "string" },
                    "x-kubernetes-list-type": "set",
                  },
                  crew: {
                    type: "array",
                    "x-kubernetes-list-type": crewListType,
                    ...(crewListType === "map" && {
                      "x-kubernetes-list-map-keys": ["name", "deck"],
                    }),
                    items: {
                      type: "object",
                      required: ["name"],
                      properties: {
                        name: { type: "string" },
                        deck: { type: "integer", default: 1 },
                        role: { type: "string" },
                        skills: strings,
                      },
                    },
                  },
                },
              },
            },
          },
        },
      },
    ],
  },
});
