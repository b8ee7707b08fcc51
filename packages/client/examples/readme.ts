import { connect } from "@keelson/client";
import { ConfigMap } from "@keelson/types/builtin";

await using client = await connect();
const { namespace } = client;

const { resourceVersion } = await client.list(ConfigMap, { namespace });
await client.apply(ConfigMap, { metadata: { name: "greeting" }, data: { text: "hello" } });
await client.patch(ConfigMap, "greeting", { data: { text: "goodbye" } });
await client.delete(ConfigMap, "greeting");

for await (const { type, object } of client.watch(ConfigMap, { namespace, resourceVersion })) {
  console.log(type, object.data?.text);
  if (type === "DELETED") break;
}
