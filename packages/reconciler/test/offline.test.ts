import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { domainFromResolvConf, withDefaults } from "../src/installation.ts";
import { targetOf } from "../src/registration/target.ts";
import {
  crdOf,
  envOf,
  Gadget,
  gadget,
  registrationOf,
  render,
  versionOf,
  withService,
} from "./manifests.ts";

const crd = crdOf(Gadget);

test("the children are exactly Scoby's", async () => {
  const selector = {
    "app.kubernetes.io/name": "gadget",
    "app.kubernetes.io/instance": "one",
    "app.kubernetes.io/component": "workload",
  };
  const labels = {
    ...selector,
    "app.kubernetes.io/part-of": "scoby-component",
    "app.kubernetes.io/managed-by": "scoby-controller",
  };
  const metadata = { name: "gadget-one", namespace: "default", labels };
  const container = {
    name: "adapter",
    image: "example.com/gadget:1",
    terminationMessagePolicy: "FallbackToLogsOnError",
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true },
  };
  const template = { metadata: { labels: selector }, spec: { containers: [container] } };
  const { children } = await render([crd, registrationOf(withService()), gadget({})]);
  expect(children).toEqual([
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata,
      spec: { replicas: 1, selector: { matchLabels: selector }, template },
    },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata,
      spec: { selector, ports: [{ port: 80, targetPort: 8080 }] },
    },
  ]);
});

test("Knative wins over a Deployment, and a scale of 0 counts", async () => {
  const formFactor = {
    deployment: { replicas: 1 },
    knativeService: { minScale: 0, visibility: "cluster-local" },
  };
  const { children } = await render([crd, registrationOf({ formFactor }), gadget({})]);
  expect(children).toMatchObject([
    {
      apiVersion: "serving.knative.dev/v1",
      metadata: { labels: { "networking.knative.dev/visibility": "cluster-local" } },
    },
  ]);
  expect(children[0].spec.template.metadata).toEqual({
    annotations: { "autoscaling.knative.dev/min-scale": "0" },
  });
});

test("fault 16: only names and labels that are invalid are shortened", async () => {
  const digest = (text) => hash("sha256", text).slice(0, 8);
  const names = async (name) => {
    const { children } = await render([crd, registrationOf(withService()), gadget({}, name)]);
    return [
      ...children.map(({ metadata }) => metadata.name),
      children[0].metadata.labels["app.kubernetes.io/instance"],
    ];
  };
  expect(await names("a.b")).toEqual(["gadget-a.b", `gadget-a-b-${digest("gadget-a.b")}`, "a.b"]);
  const long = `${"x".repeat(46)}-${"y".repeat(30)}`;
  expect(await names(long)).toEqual([
    `gadget-${long}`,
    `gadget-${"x".repeat(46)}-${digest(`gadget-${long}`)}`,
    `${long.slice(0, 54)}-${digest(long)}`,
  ]);
});

test.for([
  ["v2", ["v1", "v2", "v10beta1", "v1alpha1"]],
  ["v1beta2", ["v3alpha1", "v1beta2", "v1beta1", "other"]],
  ["v1", ["v3 unserved", "v2 deprecated", "v1"]],
  ["v2", ["v3 unserved", "v1 deprecated", "v2 deprecated"]],
])("fault 23: %s is chosen from %j", ([chosen, listed]) => {
  const versions = listed.map((entry) => {
    const [name, state] = entry.split(" ");
    return versionOf(name, { served: state !== "unserved", deprecated: state === "deprecated" });
  });
  expect(targetOf(crdOf(Gadget, { versions })).resource.version).toBe(chosen);
});

test("fault 24: the domain is the given one, or else that of resolv.conf", () => {
  const pod = "nameserver 10.0.0.10\nsearch svc.svc.k8s.example svc.k8s.example k8s.example\n";
  expect(domainFromResolvConf(pod)).toBe("k8s.example");
  expect(domainFromResolvConf("search shop.svc.k8s.example. svc.k8s.example.\n")).toBe(
    "k8s.example",
  );
  expect(domainFromResolvConf("search lan\n")).toBeUndefined();
  expect(withDefaults({ clusterDomain: "given.example" }).clusterDomain).toBe("given.example");
});

test("an instance that the server would refuse is an error, and stops no other", async () => {
  const properties = { size: { type: "integer" }, mode: { type: "string", enum: ["a"] } };
  const strict = crdOf(Gadget, {
    versions: [versionOf("v1", { spec: { type: "object", required: ["size"], properties } })],
  });
  const { children, errors, notes } = await render([
    strict,
    registrationOf(),
    gadget({ size: "3" }, "typed"),
    gadget({ mode: "b" }, "listed"),
    { ...gadget({}, "old"), apiVersion: "workloads.example.com/v0" },
    gadget({ size: 3, sise: 4 }, "good"),
  ]);
  expect(errors).toEqual([
    "test.yaml: Gadget default/typed: spec.size must be of type integer, not string",
    'test.yaml: Gadget default/listed: spec.mode must be one of ["a"]; spec.size is required',
    "test.yaml: Gadget default/old: apiVersion: its CRD does not serve workloads.example.com/v0",
  ]);
  expect(notes).toEqual([
    "test.yaml: Gadget default/good: spec.sise is not in the CRD, so it is dropped",
  ]);
  expect(children.map(envOf)).toEqual([{ SIZE: "3" }]);
});

test.for([
  ["the files hold no CRDRegistration", [crd]],
  ["metadata.name must be a lower-case DNS name", [crd, registrationOf(), gadget({}, "Café")]],
  ["the CRD gadgets.workloads.example.com was not found", [registrationOf()]],
  ["spec.workload.fromImage.repo is required", [crd, registrationOf({ fromImage: {} })]],
  [
    "already has the registration gadget",
    [crd, registrationOf(), registrationOf({ name: "second" })],
  ],
  ["spec.group: Invalid input", [{ ...crd, spec: {} }, registrationOf()]],
  [
    'capabilities[0] is "finalization"',
    [crd, registrationOf({ hook: { version: "v1", address: {}, capabilities: ["finalization"] } })],
  ],
  [
    "add.toVolume[0].mountPath is missing",
    [crd, registrationOf({ parameterConfiguration: { add: { toVolume: [{ name: "v" }] } } })],
  ],
  [
    "must name a field under status",
    [crd, registrationOf({ statusConfiguration: { add: [{ path: "spec.x" }] } })],
  ],
  [
    'names "cron", but this operator has: none',
    [crd, registrationOf({ annotations: { "keelson.dev/form-factor": "cron" } })],
  ],
])("refuses with: %s", async ([message, objects]) => {
  expect((await render(objects)).errors.join("\n")).toContain(message);
});

test.for(["GADGET", "Gadget.", "Ｇadget"])(
  "an instance of kind %s is not silently left out",
  async (kind) => {
    const { errors } = await render([
      crdOf(Gadget),
      registrationOf(),
      gadget({}),
      { ...gadget({}, "two"), kind },
    ]);
    expect(errors).toEqual([`test.yaml: ${kind} two: kind: must be Gadget`]);
  },
);
