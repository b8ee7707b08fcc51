// The floor: only the necessary requests, 32 at a time, on node:http2. It caches Pods as JSON text.
import { connect } from "node:http2";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { Pod, ReplicaSet } from "@keelson/types/builtin";

const { server, ca, token } = JSON.parse(process.env.CONNECTION ?? "") as Record<string, string>;
const session = connect(server ?? "", { ca });
const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };

const send = (method: string, path: string, body?: unknown) =>
  session
    .request({ ...headers, ":method": method, ":path": path }, { endStream: false })
    .end(JSON.stringify(body));

/** Lists by watching, and keeps watching. */
function cacheAll<T extends Pod | ReplicaSet>(path: string): Promise<Map<string, string>> {
  const cache = new Map<string, string>();
  const query =
    "watch=true&sendInitialEvents=true&allowWatchBookmarks=true&resourceVersionMatch=NotOlderThan";
  return new Promise((resolve) => {
    createInterface(send("GET", `${path}?${query}`)).on("line", (line) => {
      const { type, object } = JSON.parse(line) as { type: string; object: T };
      if (type === "ERROR") throw new Error(line);
      if (type === "BOOKMARK") return resolve(cache);
      const metadata = { ...object.metadata, managedFields: undefined };
      cache.set(metadata.uid ?? "", JSON.stringify({ ...object, metadata }));
    });
  });
}

const [sets] = await Promise.all([cacheAll("/apis/apps/v1/replicasets"), cacheAll("/api/v1/pods")]);
const backlog = [...sets.values()].values();

async function work(): Promise<void> {
  for (const stored of backlog) {
    const set = JSON.parse(stored) as ReplicaSet;
    const { name, namespace, uid, generation } = set.metadata;
    const owner = {
      apiVersion: "apps/v1",
      kind: "ReplicaSet",
      name,
      uid,
      controller: true,
      blockOwnerDeletion: true,
    };
    const metadata = {
      ...set.spec?.template?.metadata,
      generateName: `${name}-`,
      ownerReferences: [owner],
    };
    await text(
      send("POST", `/api/v1/namespaces/${namespace}/pods`, {
        metadata,
        spec: set.spec?.template?.spec,
      }),
    );
    const status = { replicas: 1, fullyLabeledReplicas: 1, observedGeneration: generation };
    await text(
      send("PUT", `/apis/apps/v1/namespaces/${namespace}/replicasets/${name}/status`, {
        ...set,
        status,
      }),
    );
  }
}

await Promise.all(Array.from({ length: 32 }, work));
