import { connect } from "@keelson/client";
import { controller } from "@keelson/runtime";
import { ConfigMap } from "@keelson/types/builtin";

// Keeps an upper-case copy of each ConfigMap that has the label `shout`.
const shouter = controller("shouter")
  .for(ConfigMap, { labelSelector: "shout" })
  .owns(ConfigMap, { labelSelector: "shouted" })
  .reconcile(async ({ metadata: { name }, data }, { apply }) => {
    const metadata = { name: `${name}-loud`, labels: { shouted: "yes" } };
    await apply(ConfigMap, { metadata, data: { text: data?.text?.toUpperCase() ?? "" } });
  });

const client = await connect();
const { namespace } = client;
const manager = await shouter.start({ client, namespace });

const metadata = { name: "motto", labels: { shout: "yes" } };
await client.apply(ConfigMap, { metadata, data: { text: "hello" } });
for await (const { object } of client.watch(ConfigMap, { namespace, labelSelector: "shouted" })) {
  if (!object.data) continue;
  console.log(object.data.text); // HELLO
  break;
}
await manager.stop();
await client.close();
