import type { Client, Connection } from "@keelson/client";
import { fieldAt, nameSelector, type ObjectRef } from "@keelson/types";
import { Secret, ServiceAccount } from "@keelson/types/builtin";

const LIFETIME_SECONDS = 10 * 365 * 86_400;
const SECRET_WAIT_SECONDS = 30;

/** A token that never expires. It needs the cluster's token controller. */
async function tokenFromSecret(client: Client, { name, namespace }: ObjectRef): Promise<string> {
  const annotations = { "kubernetes.io/service-account.name": name };
  const metadata = { name: `${name}-token`, namespace, annotations };
  await client.apply(Secret, { metadata, type: "kubernetes.io/service-account-token" });
  const fieldSelector = nameSelector(metadata.name);
  const options = { namespace, fieldSelector, timeoutSeconds: SECRET_WAIT_SECONDS };
  for await (const { object } of client.watch(Secret, options)) {
    if (object.data?.token) return Buffer.from(object.data.token, "base64").toString();
  }
  throw new Error(`${client.server} put no token into Secret ${namespace}/${metadata.name}`);
}

/** `connection` with a ServiceAccount's lasting token in the place of its credentials. */
export async function connectionAs(
  account: ObjectRef,
  client: Client,
  connection: Connection,
): Promise<Connection> {
  const request = {
    apiVersion: "authentication.k8s.io/v1",
    kind: "TokenRequest",
    metadata: account,
    spec: { expirationSeconds: LIFETIME_SECONDS },
  };
  const reply = await client.create(ServiceAccount, request, { subresource: "token" });
  const expiresAt = Date.parse(fieldAt(reply, ["status", "expirationTimestamp"]) as string);
  // Many clusters cut a requested token's life down to a day or two.
  const isLasting = expiresAt - Date.now() > (LIFETIME_SECONDS * 1000) / 2;
  const token = isLasting
    ? (fieldAt(reply, ["status", "token"]) as string)
    : await tokenFromSecret(client, account);
  return { ...connection, cert: undefined, key: undefined, token };
}
