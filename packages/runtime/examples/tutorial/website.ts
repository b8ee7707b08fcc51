import { controller } from "@keelson/runtime";
import { Deployment } from "@keelson/types/builtin";
import { conditions, defineResource, z } from "@keelson/types/schema";

export const Website = defineResource({
  group: "example.com",
  version: "v1",
  kind: "Website",
  spec: z.object({ image: z.string().min(1), replicas: z.int32().min(0).default(1) }),
  status: z.object({ conditions: conditions() }),
  columns: { Image: "spec.image", Ready: { condition: "Ready" } },
});

export const websites = controller("websites")
  .for(Website)
  .owns(Deployment)
  .reconcile(async ({ metadata: { name }, spec: { image, replicas } }, { apply, status }) => {
    const labels = { website: name };
    const template = { metadata: { labels }, spec: { containers: [{ name: "web", image }] } };
    const spec = { replicas, selector: { matchLabels: labels }, template };
    const deployment = await apply(Deployment, { metadata: { name }, spec });

    const ready = deployment.status?.readyReplicas ?? 0;
    if (ready >= replicas) status.ready();
    else status.notReady("Starting", `${ready} of ${replicas} replicas are ready`);
  });
