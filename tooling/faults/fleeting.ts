// Namespaced placements that come and go, each under a name that is never used again.
import { RolloutPolicy } from "@keelson/rollout";
import type { AnyResource } from "@keelson/types";
import { Deployment, Secret } from "@keelson/types/builtin";
import { ResourceEnvelope, ResourceOverride, ResourcePlacement } from "@keelson/types/fleet";
import { App, labelOverride, PLANTED_SECRET, selectorOf, TEAM } from "./objects.ts";

/** An instance and an enveloped Secret, with the override, policy and placement that send them. */
export function fleetingObjects(name: string): (readonly [AnyResource, object])[] {
  const metadata = { name, namespace: TEAM };
  const data = { password: btoa(PLANTED_SECRET) };
  const secret = { apiVersion: "v1", kind: "Secret", metadata, data };
  const override = {
    ...labelOverride(selectorOf(Secret, name), { member: "${MEMBER-CLUSTER-NAME}" }),
    placement: { name, scope: "Namespaced" },
  };
  const placement = {
    resourceSelectors: [selectorOf(Deployment, `app-${name}`), selectorOf(ResourceEnvelope, name)],
    policy: { placementType: "PickFixed", clusterNames: ["east", "west"] },
  };
  return [
    [App, { metadata, spec: { revision: 0 } }],
    [ResourceEnvelope, { metadata, data: { secret } }],
    [ResourceOverride, { metadata, spec: override }],
    [RolloutPolicy, { metadata, spec: { autoRollback: true } }],
    [ResourcePlacement, { metadata, spec: placement }],
  ];
}
