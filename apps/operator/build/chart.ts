// Writes the Helm chart to dist/chart: the files in chart/, and templates made from what the built
// `keelson install` prints, so that the two cannot differ.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import type { KubeObject } from "@keelson/types";
import type { Deployment } from "@keelson/types/builtin";
import { stringify } from "yaml";
import manifest from "../package.json" with { type: "json" };

const CHART = "dist/chart";
const NAMESPACE = "namespace-of-the-release";

/** Stands for a template expression until the object is text. */
const expression = (code: string) => `HELM(${Buffer.from(code).toString("hex")})`;
const value = (name: string) => expression(`toJson .Values.${name}`);

function templateDeployment({ spec, ...rest }: Deployment): object {
  const { metadata, spec: pod } = spec?.template ?? {};
  const containers = pod?.containers.map((container) => ({
    ...container,
    image: expression('toJson (.Values.image | default (print "keelson:" .Chart.AppVersion))'),
    args: expression('include "keelson.args" .'),
    env: value("env"),
    resources: value("resources"),
  }));
  const scheduling = ["imagePullSecrets", "nodeSelector", "tolerations"].map(
    (name) => [name, value(name)] as const,
  );
  const template = {
    metadata: { ...metadata, annotations: value("podAnnotations") },
    spec: { ...pod, ...Object.fromEntries(scheduling), containers },
  };
  return { ...rest, spec: { ...spec, replicas: value("replicas"), template } };
}

function withValues(object: KubeObject): object {
  const annotated = (annotations: unknown) => ({
    ...object,
    metadata: { ...object.metadata, annotations },
  });
  switch (object.kind) {
    case "Deployment":
      return templateDeployment(object as Deployment);
    case "ServiceAccount":
      return annotated(value("serviceAccountAnnotations"));
    case "CustomResourceDefinition":
      // Deleting a CRD deletes every object of its kind.
      return annotated({ ...object.metadata.annotations, "helm.sh/resource-policy": "keep" });
    default:
      return object;
  }
}

function toTemplate(object: KubeObject): string {
  const text = stringify(withValues(object), {
    version: "1.1",
    lineWidth: 0,
    aliasDuplicateObjects: false,
  })
    .replaceAll("{{", '{{ "{{" }}')
    .replaceAll(NAMESPACE, "{{ quote .Release.Namespace }}")
    .replaceAll(
      /HELM\((\w+)\)/g,
      (_, code: string) => `{{ ${Buffer.from(code, "hex").toString()} }}`,
    );
  const group = object.metadata.labels?.["keelson.dev/controllers"];
  if (!group) return `---\n${text}`;
  return `{{ if has "${group}" .Values.controllers }}\n---\n${text}{{ end }}\n`;
}

const install = ["install", "--dry-run", "--output=json", `--namespace=${NAMESPACE}`];
// With no environment, where a variable could stand for a flag.
const options = { env: {}, encoding: "utf8", maxBuffer: Infinity } as const;
const list = execFileSync(process.execPath, ["dist/keelson.js", ...install], options);
const { items } = JSON.parse(list) as { items: KubeObject[] };

rmSync(CHART, { recursive: true, force: true });
cpSync("chart", CHART, { recursive: true });
const { version } = manifest;
appendFileSync(`${CHART}/Chart.yaml`, stringify({ version, appVersion: version }));
const container = items.find((object): object is Deployment => object.kind === "Deployment")?.spec
  ?.template.spec?.containers[0];
appendFileSync(`${CHART}/values.yaml`, `\n${stringify({ resources: container?.resources })}`);
for (const [kind, objects] of Map.groupBy(items, (object) => object.kind.toLowerCase())) {
  if (kind === "namespace") continue; // Helm makes it
  writeFileSync(`${CHART}/templates/${kind}.yaml`, objects.map(toTemplate).join(""));
}
