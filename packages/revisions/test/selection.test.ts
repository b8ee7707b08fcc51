import { hashOf } from "@keelson/runtime";
import { matchesSelector, resource } from "@keelson/types";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InvalidSelectorsError, selectResources } from "../src/index.ts";
import { configMap, envelope, named, placement } from "./builders.ts";

const KINDS = {
  v1: "Namespace! Node! ConfigMap Secret Service Endpoints ServiceAccount Pod PersistentVolumeClaim",
  "apps/v1": "Deployment ReplicaSet",
  "batch/v1": "Job",
  "discovery.k8s.io/v1": "EndpointSlice",
  "coordination.k8s.io/v1": "Lease",
  "rbac.authorization.k8s.io/v1": "ClusterRole!",
  "placement.kubernetes-fleet.io/v1beta1": "ResourceEnvelope ResourceSnapshot",
  "keelson.dev/v1alpha1": "RolloutPolicy",
  "example.com/v1": "WebApp",
};

const resources = Object.entries(KINDS).flatMap(([apiVersion, kinds]) =>
  kinds.split(" ").map((kind) => ({
    ...resource({ apiVersion, kind: kind.replace("!", ""), namespaced: !kind.endsWith("!") }),
    verbs: ["list", "watch", "create"],
    preferred: true,
  })),
);

/** An object of a kind above, in the namespace shop if its kind has namespaces. */
function object(kind: string, name: string, { metadata = {}, ...body } = {}) {
  const { apiVersion, namespaced } = resources.find((item) => item.kind === kind);
  const namespace = namespaced ? "shop" : undefined;
  return {
    apiVersion,
    kind,
    metadata: { name, namespace, uid: `${kind}/${name}`, ...metadata },
    ...body,
  };
}

const hubOf = (objects) => ({
  kinds: async () => ({ resources, failed: [] }),
  objects: async ({ kind }, { name, namespace, labelSelector = {} }) =>
    objects.filter(
      (item) =>
        item.kind === kind &&
        (!name || item.metadata.name === name) &&
        (!namespace || item.metadata.namespace === namespace) &&
        matchesSelector(labelSelector, item.metadata.labels),
    ),
});

const shop = object("Namespace", "shop");
const wholeShop = named("Namespace", "shop");
const within = (name: string) =>
  named("Namespace", name, { selectionScope: "NamespaceWithResourceSelectors" });

const select = (objects, selectors = [wholeShop], { namespace, ...options } = {}) =>
  selectResources(hubOf([shop, ...objects]), placement({ name: "p", namespace }, selectors), {
    operatorNamespace: "keelson-system",
    ...options,
  });

const names = async (...args) =>
  (await select(...args)).map(({ kind, metadata }) => `${kind} ${metadata.name}`);

const ownedBy = (kind: string, name: string) => ({
  metadata: { ownerReferences: [{ kind, name, uid: `${kind}/${name}`, controller: true }] },
});

describe("selecting", () => {
  const objects = [
    object("Deployment", "web"),
    object("ConfigMap", "a", { metadata: { labels: { tier: "web" } } }),
    object("ConfigMap", "b"),
    configMap("elsewhere", {}, "other"),
  ];

  test("follows the selection scope, and sorts in apply order", async () => {
    expect(await names(objects)).toEqual([
      "Namespace shop",
      "ConfigMap a",
      "ConfigMap b",
      "Deployment web",
    ]);
    expect(await names(objects, [{ ...wholeShop, selectionScope: "NamespaceOnly" }])).toEqual([
      "Namespace shop",
    ]);
    const byLabel = named("ConfigMap", undefined, {
      labelSelector: { matchLabels: { tier: "web" } },
    });
    expect(await names(objects, [within("shop"), byLabel])).toEqual([
      "Namespace shop",
      "ConfigMap a",
    ]);
  });

  test("keeps a ResourcePlacement to its namespace, which it does not place", async () => {
    const options = { namespace: "shop" };
    expect(await names(objects, [named("ConfigMap")], options)).toEqual([
      "ConfigMap a",
      "ConfigMap b",
    ]);
    expect(await names(objects, [named("ConfigMap", "elsewhere")], options)).toEqual([]);
  });

  test("leaves out what each cluster makes for itself", async () => {
    const left = [
      object("Pod", "p"),
      object("Lease", "l"),
      object("ResourceSnapshot", "s"),
      object("RolloutPolicy", "r"),
      object("ConfigMap", "kube-root-ca.crt"),
      object("ConfigMap", "going", { metadata: { deletionTimestamp: "2026-01-01T00:00:00Z" } }),
      object("ServiceAccount", "default"),
      object("Secret", "token", { type: "kubernetes.io/service-account-token" }),
      object("ReplicaSet", "owned", ownedBy("Deployment", "unselected")),
      object("Endpoints", "web"),
      object("EndpointSlice", "web", {
        metadata: { labels: { "endpointslice.kubernetes.io/managed-by": "x" } },
      }),
    ];
    const kept = [
      object("Service", "web"),
      object("ReplicaSet", "bare"),
      object("Endpoints", "db"),
      envelope("box", "shop"),
    ];
    expect(await names([...left, ...kept])).toEqual([
      "Namespace shop",
      "ReplicaSet bare",
      "Service web",
      "ResourceEnvelope box",
      "Endpoints db",
    ]);
  });

  test("leaves out the children of a selected owner, detached ones too", async () => {
    const annotations = { "keelson.dev/detached-from": "WebApp.example.com/shop/app" };
    const family = [
      object("WebApp", "app"),
      object("Deployment", "app", ownedBy("WebApp", "app")),
      object("ConfigMap", "grandchild", ownedBy("Deployment", "app")),
      object("Service", "app", { metadata: { annotations } }),
    ];
    expect(await names(family)).toEqual(["Namespace shop", "WebApp app"]);
    const children = [
      within("shop"),
      named("Deployment", "app", { group: "apps" }),
      named("Service"),
    ];
    expect(await names(family, children)).toEqual([
      "Namespace shop",
      "Deployment app",
      "Service app",
    ]);
  });

  test("obeys the operator's lists of APIs", async () => {
    const apps = [{ group: "apps" }];
    expect(await names(objects, [wholeShop], { skippedApis: apps })).not.toContain(
      "Deployment web",
    );
    expect(await names(objects, [wholeShop], { allowedApis: apps })).toEqual([
      "Namespace shop",
      "Deployment web",
    ]);
  });

  test("fails, rather than shrinks, when one list does", async () => {
    const hub = hubOf([shop, ...objects]);
    const broken = {
      ...hub,
      objects: (kind, filter) =>
        kind.kind === "ConfigMap"
          ? Promise.reject(new Error("forbidden"))
          : hub.objects(kind, filter),
    };
    await expect(
      selectResources(broken, placement({ name: "p" }, [wholeShop]), { operatorNamespace: "k" }),
    ).rejects.toThrow("forbidden");
  });

  test("gives the same hash in whatever order the hub lists", () =>
    fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(objects, { minLength: objects.length }),
        async (shuffled) => {
          expect(hashOf(await select(shuffled))).toBe(hashOf(await select(objects)));
        },
      ),
      { seed: 1, numRuns: 20 },
    ));

  const own = "keelson-system";
  test.for([
    [
      "twice",
      [
        wholeShop,
        named("Namespace", undefined, {
          labelSelector: { matchExpressions: [{ key: "own", operator: "DoesNotExist" }] },
        }),
      ],
      {},
      /selected twice/,
    ],
    ["an unknown kind", [named("Nope")], {}, /\[0\]: the hub serves no kind Nope in v1/],
    ["a kind that is never placed", [named("Node")], {}, /Node is never placed/],
    [
      "a namespaced kind with no namespace",
      [wholeShop, named("Secret")],
      {},
      /\[1\]: Secret is namespaced/,
    ],
    ["a Namespace from a ResourcePlacement", [wholeShop], { namespace: "shop" }, /cluster-scoped/],
    ["two Namespaces to look in", [within("shop"), named("Namespace", "b")], {}, /exactly one/],
    ["a missing Namespace to look in", [within("missing")], {}, /does not exist/],
    [
      "a bad label",
      [named("Namespace", undefined, { labelSelector: { matchLabels: { "a b": "" } } })],
      {},
      /valid label key/,
    ],
    ...["default", "kube-system", "fleet-member-a", own].map((name) => [
      name,
      [named("Namespace", name)],
      {},
      /reserved/,
    ]),
    ["a skipped namespace", [wholeShop], { skippedNamespaces: ["shop"] }, /reserved/],
    [
      "the operator's Namespace alone",
      [named("Namespace", own, { selectionScope: "NamespaceOnly" })],
      {},
      /reserved/,
    ],
    [
      "the operator's namespace by label",
      [named("Namespace", undefined, { labelSelector: { matchLabels: { own: "yes" } } })],
      {},
      /reserved/,
    ],
    ["the operator's Secrets", [within(own), named("Secret")], {}, /reserved/],
    ["the operator's Secrets from inside", [named("Secret")], { namespace: own }, /reserved/],
  ])("refuses to select %s", async ([, selectors, options, message]) => {
    const operators = object("Namespace", own, { metadata: { labels: { own: "yes" } } });
    const error = await select([operators], selectors, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InvalidSelectorsError);
    expect(error.message).toMatch(message);
  });
});

describe("stripping", () => {
  const stripped = async (item) => (await select([item]))[1];

  test("drops the hub's metadata and Keelson's bookkeeping", async () => {
    const metadata = {
      resourceVersion: "1",
      generation: 2,
      ownerReferences: [{ uid: "unselected", controller: true }],
      labels: { app: "a", "keelson.dev/placed": "true" },
      finalizers: ["example.com/keep", "keelson.dev/detach", "scoby.triggermesh.io/finalizer"],
      annotations: {
        note: "kept",
        "keelson.dev/form-factor": "kept",
        "keelson.dev/reconcile-policy": "skip",
        "keelson.dev/last-applied-configuration": "{}",
        "kubectl.kubernetes.io/last-applied-configuration": "{}",
        "deployment.kubernetes.io/revision": "3",
      },
    };
    expect(await stripped(object("WebApp", "a", { metadata, spec: {}, status: {} }))).toStrictEqual(
      {
        apiVersion: "example.com/v1",
        kind: "WebApp",
        metadata: {
          name: "a",
          namespace: "shop",
          labels: { app: "a" },
          finalizers: ["example.com/keep"],
          annotations: { note: "kept", "keelson.dev/form-factor": "kept" },
        },
        spec: {},
      },
    );
  });

  const headless = { clusterIP: "None", clusterIPs: ["None"] };
  const labels = { app: "a", "controller-uid": "1", "batch.kubernetes.io/controller-uid": "1" };
  const job = (labels) => ({
    selector: { matchLabels: labels },
    template: { metadata: { labels } },
  });
  test.for([
    [
      "Service",
      {
        clusterIP: "10.0.0.1",
        clusterIPs: ["10.0.0.1"],
        healthCheckNodePort: 1,
        ports: [{ port: 80, nodePort: 2 }],
      },
      { ports: [{ port: 80 }] },
    ],
    ["Service", headless, headless],
    ["Job", job(labels), job({ app: "a" })],
    ["Job", { ...job(labels), manualSelector: true }, { ...job(labels), manualSelector: true }],
    ["PersistentVolumeClaim", { volumeName: "chosen" }, { volumeName: "chosen" }],
    [
      "PersistentVolumeClaim",
      { volumeName: "pvc-1" },
      {},
      { "pv.kubernetes.io/bound-by-controller": "yes" },
    ],
  ])(
    "keeps of a %s only what its author chose (%#)",
    async ([kind, spec, expected, annotations]) => {
      const result = await stripped(object(kind, "a", { spec, metadata: { annotations } }));
      expect(result.spec).toStrictEqual(expected);
    },
  );
});
