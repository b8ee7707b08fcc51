// The floor: one list, then the three necessary writes for each instance, 32 at a time.
import { connect } from "node:http2";
import { json } from "node:stream/consumers";
import type { KubeObject } from "@keelson/types";

const { server, ca, token } = JSON.parse(process.env.CONNECTION ?? "") as Record<string, string>;
const session = connect(server ?? "", { ca });
const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
const send = (method: string, path: string, body?: unknown) =>
  json(
    session
      .request({ ...headers, ":method": method, ":path": path }, { endStream: false })
      .end(JSON.stringify(body)),
  );

type WebApp = KubeObject & {
  spec: { greeting: string; currencies: string[]; cache: { seconds: number } };
};

async function serve(app: WebApp): Promise<void> {
  const {
    apiVersion,
    kind,
    metadata: { name, namespace, uid, generation },
    spec,
  } = app;
  const selector = {
    "app.kubernetes.io/name": "webapp",
    "app.kubernetes.io/instance": name,
    "app.kubernetes.io/component": "workload",
  };
  const metadata = {
    name: `webapp-${name}`,
    labels: {
      ...selector,
      "app.kubernetes.io/part-of": "scoby-component",
      "app.kubernetes.io/managed-by": "scoby-controller",
    },
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }],
  };
  const container = {
    name: "adapter",
    image: "example.com/shop:1.0",
    env: [
      { name: "CACHE_SECONDS", value: String(spec.cache.seconds) },
      { name: "CURRENCIES", value: spec.currencies.join() },
      { name: "GREETING", value: spec.greeting },
    ],
    terminationMessagePolicy: "FallbackToLogsOnError",
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true },
  };
  const template = { metadata: { labels: selector }, spec: { containers: [container] } };
  await send("POST", `/apis/apps/v1/namespaces/${namespace}/deployments`, {
    metadata,
    spec: { replicas: 1, selector: { matchLabels: selector }, template },
  });
  await send("POST", `/api/v1/namespaces/${namespace}/services`, {
    metadata,
    spec: { selector, ports: [{ port: 80, targetPort: 8080 }] },
  });
  const common = { message: "", lastTransitionTime: new Date().toISOString() };
  const status = {
    observedGeneration: generation,
    address: { url: `http://${metadata.name}.${namespace}.svc.cluster.local` },
    conditions: [
      { type: "DeploymentReady", status: "Unknown", reason: "DeploymentUnknown", ...common },
      { type: "Ready", status: "Unknown", reason: "UNKNOWN", ...common },
      { type: "ServiceReady", status: "True", reason: "ServiceExist", ...common },
    ],
  };
  await send("PUT", `/apis/example.com/v1/namespaces/${namespace}/webapps/${name}/status`, {
    ...app,
    status,
  });
}

const { items } = (await send("GET", "/apis/example.com/v1/webapps")) as { items: WebApp[] };
const backlog = items.values();
await Promise.all(
  Array.from({ length: 32 }, async () => {
    for (const app of backlog) await serve(app);
  }),
);
