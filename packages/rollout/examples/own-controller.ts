import { handleResourceBinding } from "@keelson/rollout";
import { controller } from "@keelson/runtime";
import {
  belongingTo,
  ClusterResourceBinding,
  ClusterResourcePlacement,
} from "@keelson/types/fleet";

export const tally = controller("tally")
  .for(ClusterResourcePlacement)
  .watches(ClusterResourceBinding, { handler: handleResourceBinding })
  .reconcile(({ metadata }, { cache, log }) => {
    const bindings = cache.list(ClusterResourceBinding, belongingTo(metadata));
    log.info({ clusters: bindings.length }, "counted");
  });
