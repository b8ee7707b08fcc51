import { resource } from "@keelson/types";
import { renderWorkloads } from "../src/index.ts";

const text = { type: "string" };
export const anything = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

const fullStatus = {
  type: "object",
  properties: {
    observedGeneration: { type: "integer" },
    sinkUri: text,
    address: { type: "object", properties: { url: text } },
    annotations: { type: "object", additionalProperties: text },
    conditions: {
      type: "array",
      items: {
        type: "object",
        properties: {
          type: text,
          status: text,
          reason: text,
          message: text,
          lastTransitionTime: text,
        },
      },
    },
  },
};

export function versionOf(name, { spec = anything, status = fullStatus, ...rest } = {}) {
  return {
    name,
    served: true,
    storage: true,
    subresources: { status: {} },
    schema: { openAPIV3Schema: { type: "object", properties: { spec, status } } },
    ...rest,
  };
}

export function crdOf({ group, kind, plural }, spec = {}) {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [versionOf("v1")],
      ...spec,
    },
  };
}

export const kindOf = (kind) => resource({ apiVersion: "workloads.example.com/v1", kind });
export const Gadget = kindOf("Gadget");

export function registrationOf({
  name = "gadget",
  kind = Gadget,
  annotations,
  hook,
  ...workload
} = {}) {
  return {
    apiVersion: "scoby.triggermesh.io/v1alpha1",
    kind: "CRDRegistration",
    metadata: { name, annotations },
    spec: {
      crd: `${kind.plural}.${kind.group}`,
      hook,
      workload: { fromImage: { repo: "example.com/gadget:1" }, ...workload },
    },
  };
}

export const withService = (port = 80) => ({
  formFactor: { deployment: { replicas: 1, service: { port, targetPort: 8080 } } },
});

export const resolvesSink = {
  fromSpec: {
    toEnv: [{ path: "spec.sink", valueFrom: { builtInFunc: { name: "resolveAddress" } } }],
  },
};

export const gadget = (spec, name = "one") => ({
  apiVersion: Gadget.apiVersion,
  kind: Gadget.kind,
  metadata: { name },
  spec,
});

export const asFiles = (objects) => objects.map((object) => ({ object, source: "test.yaml" }));

export const render = (objects, options = {}) =>
  renderWorkloads(asFiles(objects), { clusterDomain: "cluster.local", ...options });

export const containerOf = (workload) => workload.spec.template.spec.containers[0];

/** A workload's variables by name: the text, or else the reference. */
export const envOf = (workload) =>
  Object.fromEntries(
    (containerOf(workload).env ?? []).map(({ name, value = "", valueFrom }) => [
      name,
      valueFrom ?? value,
    ]),
  );
