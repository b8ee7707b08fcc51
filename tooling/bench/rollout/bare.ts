// The floor: one rollout's writes on node:http2, 32 at a time, waiting for no wave and no member.
import { connect } from "node:http2";
import { json } from "node:stream/consumers";
import type { Connection } from "@keelson/client";
import type { KubeObject } from "@keelson/types";
import type { Binding, Placement, Work } from "@keelson/types/fleet";

const GROUP = "/apis/placement.kubernetes-fleet.io/v1beta1";

/** How many writes of each kind the operator made, by `resource` or `resource/subresource`. */
export type Writes = ReadonlyMap<string, number>;

/** Makes as many writes to bindings, Works and the placement's status. Resolves to the seconds. */
export async function bareRollout(
  { server, ca, token }: Connection,
  writes: Writes,
): Promise<number> {
  const session = connect(server, { ca });
  // Its requests fail with the same error.
  session.on("error", () => {});
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  async function send<T>(method: string, path: string, body?: unknown): Promise<T> {
    const request = { ...headers, ":method": method, ":path": GROUP + path };
    const stream = session.request(request, { endStream: false }).end(JSON.stringify(body));
    const reply = (await json(stream)) as { kind: string; message?: string };
    if (reply.kind === "Status") throw new Error(`${method} ${path}: ${reply.message}`);
    return reply as T;
  }
  const list = async <T extends KubeObject>(plural: string) =>
    (await send<{ items: T[] }>("GET", `/${plural}`)).items.map((item) => ({
      ...item,
      metadata: { ...item.metadata, managedFields: undefined },
    }));
  const bindings = await list<Binding>("clusterresourcebindings");
  const works = await list<Work>("works");
  const [placement] = await list<Placement>("clusterresourceplacements");
  const stamp = `${Date.now()}`;
  const withMessage = <T extends Binding | Placement>(object: T, message: string) => ({
    ...object,
    status: {
      ...object.status,
      conditions: object.status?.conditions?.map((item) => ({ ...item, message })),
    },
  });

  async function move(index: number, binding: Binding, work: Work) {
    const path = `/clusterresourcebindings/${binding.metadata.name}`;
    const clusterDecision = { ...binding.spec.clusterDecision, reason: stamp };
    let latest = await send<Binding>("PUT", path, {
      ...binding,
      spec: { ...binding.spec, clusterDecision },
    });
    const manifests = work.spec.workload?.manifests?.map((item) =>
      item.kind === "ConfigMap" ? { ...item, data: { value: stamp } } : item,
    );
    await send("PUT", `/namespaces/${work.metadata.namespace}/works/${work.metadata.name}`, {
      ...work,
      spec: { ...work.spec, workload: { manifests } },
    });
    for (
      let n = index;
      n < (writes.get("clusterresourcebindings/status") ?? 0);
      n += bindings.length
    ) {
      latest = await send<Binding>("PUT", `${path}/status`, withMessage(latest, `${n}`));
    }
  }
  async function summarize(latest: Placement) {
    const path = `/clusterresourceplacements/${latest.metadata.name}/status`;
    for (let n = 0; n < (writes.get("clusterresourceplacements/status") ?? 0); n++) {
      latest = await send<Placement>("PUT", path, withMessage(latest, `${n}`));
    }
  }

  const start = performance.now();
  const backlog = bindings.entries();
  const movers = Array.from({ length: 32 }, async () => {
    for (const [index, binding] of backlog) await move(index, binding, works[index] as Work);
  });
  await Promise.all([...movers, summarize(placement as Placement)]);
  session.close();
  return (performance.now() - start) / 1000;
}
