import { canonicalJson } from "@keelson/types";
import { expect } from "vitest";
import { createApplier } from "../src/index.ts";
import { parseManifests } from "../src/manifests/index.ts";
import { builtinFacts } from "../src/schema/builtin-facts.ts";
import { deployment, observed, test } from "./support.ts";

// Between them, these rely on every `omitsZero` and `defaults` fact.
const manifests = parseManifests(
  `
apiVersion: apps/v1
kind: Deployment
metadata: { name: a }
spec:
  minReadySeconds: 0
  paused: false
  strategy: { type: RollingUpdate }
  selector: { matchLabels: { app: a } }
  template:
    metadata: { labels: { app: a } }
    spec:
      hostIPC: false
      hostNetwork: false
      hostPID: false
      hostname: ""
      nodeName: ""
      priorityClassName: ""
      subdomain: ""
      serviceAccount: ""
      serviceAccountName: ""
      tolerations: [{ operator: Exists, key: "", value: "", effect: "" }]
      containers:
        - name: a
          image: a
          readinessProbe: { initialDelaySeconds: 0, tcpSocket: { port: 80 } }
          stdin: false
          stdinOnce: false
          tty: false
          workingDir: ""
          env: [{ name: A, value: "" }]
          envFrom: [{ prefix: "", secretRef: { name: a } }]
          ports: [{ containerPort: 80, hostIP: "", hostPort: 0, name: "" }]
          volumeMounts: [{ name: a, mountPath: /a, readOnly: false, subPath: "", subPathExpr: "" }]
      volumes:
        - { name: a, emptyDir: { medium: "" } }
        - { name: b, persistentVolumeClaim: { claimName: a, readOnly: false } }
        - name: c
          projected:
            sources:
              - serviceAccountToken: { path: a }
              - downwardAPI:
                  items:
                    - { path: b, fieldRef: { fieldPath: metadata.name } }
                    - { path: c, resourceFieldRef: { containerName: a, resource: limits.cpu } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: b }
spec:
  strategy: { rollingUpdate: { maxSurge: 2 } }
  selector: { matchLabels: { app: a } }
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: a }
spec:
  minReadySeconds: 0
  selector: { matchLabels: { app: a } }
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: a }
spec:
  minReadySeconds: 0
  selector: { matchLabels: { app: a } }
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
  volumeClaimTemplates:
    - metadata: { name: a }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1024Mi } } }
---
apiVersion: v1
kind: Service
metadata: { name: a }
spec: { publishNotReadyAddresses: false, ports: [{ name: "", port: 80 }] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: a }
spec: { podSelector: {}, ingress: [{ ports: [{ port: 80 }] }] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: a }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: a }
subjects: [{ kind: ServiceAccount, name: a, apiGroup: "", namespace: "" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: builtin-facts }
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: { service: { namespace: a, name: a } }
    rules: [{ apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE], resources: [a] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: builtin-facts }
spec:
  validations: [{ expression: "true" }]
  matchConstraints:
    resourceRules: [{ apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE], resources: [a] }]
`,
  "facts",
);

test("knows offline what the server leaves out and fills in", async ({ cluster }) => {
  const { client, requests } = observed(cluster.client);
  const applier = createApplier(client);
  for (const { object } of manifests) {
    const resource = await cluster.resolve(object);
    const { object: live } = await applier.apply(resource, object);
    requests.length = 0;
    const { outcome } = await applier.apply(resource, object, { live });
    expect([object.kind, outcome, requests.includes("PATCH")]).toEqual([
      object.kind,
      "unchanged",
      false,
    ]);
    await cluster.delete(resource, live.metadata);
  }
  const text = canonicalJson(manifests);
  const fields = Object.values(builtinFacts).flatMap(({ omitsZero = [] }) => omitsZero);
  expect(fields.filter((field) => !new RegExp(`"${field}":(""|0|false)`).test(text))).toEqual([]);
});

const main = (fields) => ({ containers: [{ name: "main", image: "a", ...fields }] });
const from = (valueFrom) => main({ env: [{ name: "A", valueFrom }] });

test.for([
  [
    "variable's source",
    from({ secretKeyRef: { name: "a", key: "a" } }),
    from({ fieldRef: { fieldPath: "metadata.name" } }),
  ],
  [
    "hook",
    main({ lifecycle: { preStop: { exec: { command: ["a"] } } } }),
    main({ lifecycle: { preStop: { sleep: { seconds: 1 } } } }),
  ],
  [
    "seccomp profile",
    { securityContext: { seccompProfile: { type: "Localhost", localhostProfile: "a" } } },
    { securityContext: { seccompProfile: { type: "RuntimeDefault" } } },
  ],
  ["service account, set by its alias", { serviceAccountName: "old" }, { serviceAccount: "new" }],
])("replaces a %s that was never recorded", async ([, theirs, ours], { cluster }) => {
  const resource = await cluster.resolve(deployment("web"));
  await cluster.create(resource, deployment("web", theirs));
  const { object } = await createApplier(cluster.client).apply(resource, deployment("web", ours));
  const fresh = await cluster.create(resource, deployment("fresh", ours));
  expect(object.spec).toEqual(fresh.spec);
});
