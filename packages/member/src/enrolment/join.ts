import { createApplier } from "@keelson/apply";
import {
  connectWith,
  resolveConnection,
  UnknownKindError,
  type Client,
  type Connection,
  type KubeContext,
} from "@keelson/client";
import {
  nameSelector,
  objectOf,
  CustomResourceDefinition,
  findCondition,
  messageOf,
  type StringMap,
  type Unstructured,
} from "@keelson/types";
import { Namespace, Secret, ServiceAccount } from "@keelson/types/builtin";
import { AppliedWork, MemberCluster } from "@keelson/types/fleet";
import { credentialsSecret, secretName } from "../hosting/credentials.ts";
import { CLUSTER_ID_ANNOTATION, clusterId } from "./cluster-id.ts";
import { removeAgent } from "./leave.ts";
import {
  administrator,
  AGENT,
  agentDeployment,
  HUB_ACCOUNT,
  identityName,
  namespaceManifest,
} from "./manifests.ts";
import { connectionAs } from "./token.ts";

/** A cluster, and the kubeconfig context that its client was made from. */
export interface Access {
  readonly client: Client;
  readonly context: KubeContext;
}

/** What both ways of joining take. */
export interface JoinOptions {
  readonly name: string;
  /** Keelson's namespace, on the hub and on the member. */
  readonly namespace: string;
  readonly hub: Access;
  /** Added to those that the MemberCluster has. */
  readonly labels?: StringMap;
  readonly heartbeatPeriodSeconds?: number;
}

async function install(client: Client, objects: readonly Unstructured[]): Promise<void> {
  const applier = createApplier(client);
  for (const object of objects) {
    const resource = await client.resolve(object);
    // A Namespace that exists may be someone else's, record and all.
    if (object.kind === Namespace.kind && (await client.find(Namespace, object.metadata))) continue;
    // Server-side, so that no annotation holds a second copy of the credentials.
    await applier.apply(resource, object, {
      serverSide: true,
      force: true,
      fieldManager: "keelson-join",
    });
  }
}

/** Refuses, before anything is written, a join that could only do harm. */
async function vet(
  { name, hub, labels, heartbeatPeriodSeconds, namespace }: JoinOptions,
  member?: Client,
) {
  await hub.client.resolve(MemberCluster).catch((cause: unknown) => {
    if (!(cause instanceof UnknownKindError)) throw cause;
    throw new Error(
      `the hub ${hub.client.server} lacks the fleet's CRDs: install Keelson there first`,
    );
  });
  const id = await (member &&
    clusterId(member).catch((cause: unknown) => {
      throw new Error(`cannot use the member ${member.server}: ${messageOf(cause)}`, { cause });
    }));
  if (id && id === (await clusterId(hub.client))) {
    throw new Error("the member is the hub itself, where a placement would adopt its own sources");
  }
  const { items } = await hub.client.list(MemberCluster);
  const existing = items.find(({ metadata }) => metadata.name === name);
  const twin = items.find(
    (item) => id && item !== existing && item.metadata.annotations?.[CLUSTER_ID_ANNOTATION] === id,
  );
  if (twin) throw new Error(`this cluster is already the member ${twin.metadata.name}`);
  if (existing?.metadata.deletionTimestamp) throw new Error(`${name} is still leaving the fleet`);

  const identity = { kind: ServiceAccount.kind, name: identityName(name), namespace };
  const manifest = {
    metadata: { name, labels, annotations: id ? { [CLUSTER_ID_ANNOTATION]: id } : undefined },
    spec: { identity, heartbeatPeriodSeconds },
  };
  // A merge patch, so that joining again keeps the labels and taints that the member has gained.
  const register = (dryRun = false) =>
    existing
      ? hub.client.patch(MemberCluster, name, manifest, { dryRun })
      : hub.client.create(MemberCluster, manifest, { dryRun });
  await register(true);
  return register;
}

/** Lets the garbage collector remove credentials with the MemberCluster. */
function ownedBy(cluster: MemberCluster, object: Unstructured): Unstructured {
  const { apiVersion, kind } = MemberCluster;
  const ownerReferences = [
    { apiVersion, kind, name: cluster.metadata.name, uid: cluster.metadata.uid ?? "" },
  ];
  return { ...object, metadata: { ...object.metadata, ownerReferences } };
}

const appliedWorkCrd = () => objectOf(CustomResourceDefinition, AppliedWork.crd());

async function untilServed(client: Client): Promise<void> {
  const fieldSelector = nameSelector(appliedWorkCrd().metadata.name);
  for await (const { object } of client.watch(CustomResourceDefinition, {
    fieldSelector,
    timeoutSeconds: 60,
  })) {
    if (findCondition(object, "Established")?.status === "True") return;
  }
  throw new Error("the member did not establish the AppliedWork CRD");
}

/** Whether the context's credentials would not work, or not for long, if they were copied. */
function needsAccount({ user }: KubeContext): boolean {
  return Boolean(user.exec ?? user["auth-provider"] ?? user.tokenFile ?? user.as ?? user.username);
}

async function pushCredentials(
  { client, context }: Access,
  namespace: string,
): Promise<Connection> {
  const given = await resolveConnection(context);
  if (!needsAccount(context)) return given;
  await install(client, [namespaceManifest(namespace), ...administrator(HUB_ACCOUNT, namespace)]);
  return connectionAs({ name: HUB_ACCOUNT, namespace }, client, given);
}

/** Joins in push mode: the hub gets the member's credentials. The operator need not be running. */
export async function joinPush(options: JoinOptions & { readonly member: Access }): Promise<void> {
  const { name, namespace, hub, member } = options;
  const register = await vet(options, member.client);
  await install(member.client, [appliedWorkCrd()]);
  await untilServed(member.client);
  const connection = await pushCredentials(member, namespace);
  await using check = connectWith(connection);
  await check.list(AppliedWork, { metadataOnly: true });

  // If it was pulling until now, its agent has to go.
  await removeAgent(member.client, { name, namespace });
  await hub.client.delete(ServiceAccount, { name: identityName(name), namespace });
  const secret = objectOf(Secret, credentialsSecret("member", options, connection));
  await install(hub.client, [namespaceManifest(namespace), ownedBy(await register(), secret)]);
}

/** What `joinPull` takes. */
export interface PullOptions extends JoinOptions {
  /** Without it nothing is installed on the member, and that is left to you. */
  readonly member?: Client;
  /** The agent's image. */
  readonly image: string;
  /** The hub's URL as the member reaches it, if the kubeconfig's is not. */
  readonly hubServer?: string;
}

/** Joins in pull mode. Resolves to what the member needs, the hub's token among it. */
export async function joinPull(options: PullOptions): Promise<Unstructured[]> {
  const { name, namespace, hub, member, image, hubServer = hub.client.server } = options;
  if (!/^https?:\/\//.test(hubServer))
    throw new Error(`the hub's server ${hubServer} is not a URL`);
  const register = await vet(options, member);
  const account = { name: identityName(name), namespace };
  const identity = ownedBy(await register(), objectOf(ServiceAccount, { metadata: account }));
  await install(hub.client, [namespaceManifest(namespace), identity]);
  const connection = await connectionAs(account, hub.client, await resolveConnection(hub.context));
  const objects = [
    appliedWorkCrd(),
    namespaceManifest(namespace),
    ...administrator(AGENT, namespace),
    objectOf(Secret, credentialsSecret("hub", options, { ...connection, server: hubServer })),
    agentDeployment(namespace, image),
  ];
  if (member) await install(member, objects);
  // If the hub was pushing until now, it has to stop.
  await hub.client.delete(Secret, { name: secretName("member", name), namespace });
  return objects;
}
