import { connectWith } from "@keelson/client";
import {
  controller,
  type Cluster,
  type Controller,
  type Manager,
  type RunningController,
} from "@keelson/runtime";
import { describeObject, jsonEqual, messageOf } from "@keelson/types";
import { Namespace, Secret } from "@keelson/types/builtin";
import { InternalMemberCluster, Work } from "@keelson/types/fleet";
import { heartbeatController } from "../heartbeat/controller.ts";
import { workController } from "../work/controller.ts";
import { connectionFrom, memberOfSecret, secretType, type Remote } from "./credentials.ts";

/** Where the credentials Secrets are. */
export interface HostOptions {
  readonly namespace: string;
}

interface Hosted {
  readonly data: Secret["data"];
  readonly controllers: readonly RunningController[];
}

/** The controllers that serve one member. They run on the hub's API, and write to `cluster`. */
export function memberControllers(name: string, cluster: Cluster): Controller[] {
  return [heartbeatController(name, cluster), workController(name, cluster)];
}

type Start = (member: string, remote: Cluster | Error, manager: Manager) => RunningController[];

/** Keeps `start`'s controllers running for each credentials Secret, anew when it changes. */
function hostOf(name: string, remote: Remote, { namespace }: HostOptions, start: Start) {
  const byManager = new WeakMap<Manager, Map<string, Hosted>>();
  const hostedBy = (manager: Manager) =>
    byManager.get(manager) ??
    (byManager.set(manager, new Map()).get(manager) as Map<string, Hosted>);

  async function stop(secret: string, manager: Manager): Promise<void> {
    const { controllers = [] } = hostedBy(manager).get(secret) ?? {};
    hostedBy(manager).delete(secret);
    await Promise.all(controllers.map((running) => running.stop({ graceMs: 0 })));
    await manager.removeCluster(secret);
  }

  function open(secret: Secret, manager: Manager): Cluster | Error {
    try {
      return manager.addCluster(secret.metadata.name, connectWith(connectionFrom(secret)));
    } catch (cause) {
      return new Error(`${describeObject(secret)}: ${messageOf(cause)}`, { cause });
    }
  }

  const builder = controller(name, { replicas: "all" })
    .for(Secret, { namespace, fieldSelector: `type=${secretType(remote)}` })
    .onGone((ref, { manager }) => stop(ref.name, manager));

  async function host(secret: Secret, { manager }: { manager: Manager }): Promise<void> {
    const { data, metadata } = secret;
    const member = memberOfSecret(remote, metadata.name);
    const hosted = hostedBy(manager).get(metadata.name);
    if (!member || (hosted && jsonEqual(hosted.data, data))) return;
    await stop(metadata.name, manager);
    const controllers = start(member, open(secret, manager), manager);
    hostedBy(manager).set(metadata.name, { data, controllers });
  }
  return { builder, host };
}

/** Push mode, run on the hub: serves every member whose credentials the hub has. */
export function pushController(options: HostOptions): Controller {
  const { builder, host } = hostOf("member-push", "member", options, (name, member, manager) =>
    (member instanceof Error
      ? [heartbeatController(name, member)]
      : memberControllers(name, member)
    ).map((item) => manager.add(item)),
  );
  return builder
    .may(Work, ["get", "list", "watch", "update"])
    .may(Work, ["update"], { subresource: "status" })
    .may(InternalMemberCluster, ["get", "list", "watch"])
    .may(InternalMemberCluster, ["update"], { subresource: "status" })
    .may(Namespace, ["get"])
    .reconcile(host);
}

/** Pull mode, run on a member: serves that member, with the hub credentials that it has. */
export function pullController(options: HostOptions): Controller {
  const { builder, host } = hostOf("member-pull", "hub", options, (name, hub, manager) => {
    if (hub instanceof Error) throw hub;
    return memberControllers(name, manager.cluster).map((item) =>
      manager.add(item, { cluster: hub }),
    );
  });
  return builder.reconcile(host);
}
