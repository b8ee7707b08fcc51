import { schedule } from "@keelson/placement";
import { timestamp } from "@keelson/types";
import { MemberCluster } from "@keelson/types/fleet";

const conditions = ["Joined", "Healthy"].map((type) => ({
  type,
  status: "True",
  reason: type,
  message: "",
  lastTransitionTime: timestamp(),
}));

const member = (name: string, region: string) =>
  MemberCluster.schema.parse({
    apiVersion: MemberCluster.apiVersion,
    kind: "MemberCluster",
    metadata: { name, labels: { region } },
    spec: { identity: { kind: "User", name } },
    status: {
      agentStatus: [{ type: "MemberAgent", lastReceivedHeartbeat: timestamp(), conditions }],
    },
  });

// Picks lisbon and osaka, and says why it leaves out berlin.
export const { picked, rejected } = schedule({
  policy: {
    placementType: "PickN",
    numberOfClusters: 2,
    topologySpreadConstraints: [
      { topologyKey: "region", maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" },
    ],
  },
  clusters: [member("berlin", "eu"), member("lisbon", "eu"), member("osaka", "asia")],
  now: Date.now(),
});
