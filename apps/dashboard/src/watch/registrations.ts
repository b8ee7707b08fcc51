import type { Client } from "@keelson/client";
import { CRDRegistration } from "@keelson/reconciler";
import { controller, type RunningController } from "@keelson/runtime";
import {
  fieldAt,
  findCondition,
  keyOf,
  qualifiedName,
  type AnyResource,
  type KubeObject,
} from "@keelson/types";
import type { ConditionRow } from "../protocol.ts";
import type { Feeds } from "./feed.ts";

/** The gap between a CRD's creation and its appearance in discovery raises no event. */
const REDISCOVER_MS = 2000;

/** An instance's schema is its author's, so its conditions may have any shape. */
function conditionsOf(object: KubeObject): ConditionRow[] {
  const conditions = fieldAt(object, ["status", "conditions"]);
  return (Array.isArray(conditions) ? conditions : []).map((condition: unknown) => {
    const [type = "", status = "", reason = "", message = ""] = [
      "type",
      "status",
      "reason",
      "message",
    ]
      .map((field) => fieldAt(condition, [field]))
      .map((value) => (typeof value === "string" ? value : undefined));
    return { type, status, reason, message };
  });
}

async function kindOf(client: Client, crd: string): Promise<AnyResource | undefined> {
  for (const refresh of [false, true]) {
    const { resources } = await client.discover({ refresh });
    const kind = resources.find((item) => item.preferred && qualifiedName(item) === crd);
    if (kind) return kind;
  }
  return undefined;
}

function feedInstances(feeds: Feeds, registration: string, kind: AnyResource) {
  const { board } = feeds;
  const prefix = `${registration}/`;
  const instances = controller(`instances-of-${registration}`)
    .for(kind)
    .onGone((ref) => board.delete("instances", prefix + keyOf(ref)))
    .reconcile((instance) => {
      const key = keyOf(instance.metadata);
      board.set("instances", prefix + key, {
        registration,
        key,
        conditions: conditionsOf(instance),
      });
    });
  return feeds.run({ table: "instances", subject: qualifiedName(kind) }, instances);
}

/** Lists registrations, and watches the instances of each. */
export function feedRegistrations(feeds: Feeds): void {
  const { board } = feeds;
  const followed = new Map<string, { crd: string; running: RunningController }>();
  async function release(name: string): Promise<void> {
    await followed.get(name)?.running.stop();
    followed.delete(name);
    board.deleteAll("instances", `${name}/`);
    board.delete("feeds", `instances-of-${name}`);
  }

  const registrations = controller("registrations")
    .for(CRDRegistration)
    .onGone(async ({ name }) => {
      board.delete("registrations", name);
      await release(name);
    })
    .reconcile(async (registration, { client, requeueAfter }) => {
      const { name } = registration.metadata;
      const { crd, workload } = registration.spec;
      const conditions = conditionsOf(registration);
      board.set("registrations", name, { name, crd, image: workload.fromImage.repo, conditions });
      if (followed.get(name)?.crd === crd) return;
      await release(name);
      const kind = await kindOf(client, crd);
      if (kind) followed.set(name, { crd, running: feedInstances(feeds, name, kind) });
      else if (findCondition(registration, "Ready")?.status === "True") requeueAfter(REDISCOVER_MS);
    });
  feeds.run({ table: "registrations", subject: "registrations" }, registrations);
}
