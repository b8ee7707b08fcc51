import {
  isJsonObject,
  type CrdVersion,
  type CustomResourceDefinition,
  type Json,
  type OpenApiSchema,
  type Unstructured,
} from "@keelson/types";
import { RenderError } from "../errors.ts";
import { misfitOf, pruneAndDefault } from "../prune.ts";

const NAME_PART = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;

const rootSchemaOf = (version: CrdVersion | undefined): OpenApiSchema => ({
  ...(version?.schema?.openAPIV3Schema ?? { "x-kubernetes-preserve-unknown-fields": true }),
  "x-kubernetes-embedded-resource": true,
});

/** The mistakes that would otherwise render into something wrong. The server checks more. */
function* mistakesIn(path: string, value: Json, schema: OpenApiSchema) {
  const misfit = misfitOf(value, schema);
  if (misfit) yield `${path} ${misfit}`;
  if (!isJsonObject(value)) return;
  for (const field of schema.required ?? []) {
    if (!Object.hasOwn(value, field)) yield `${path ? `${path}.` : ""}${field} is required`;
  }
}

/**
 * An object from a file as the server would store it and then serve it as `apiVersion`. Unknown
 * fields go to `onPruned`. Throws a `RenderError` if the server would refuse the object.
 */
export function admit(
  { status: _status, ...object }: Unstructured,
  { spec }: CustomResourceDefinition,
  apiVersion: string,
  onPruned: (path: string) => void,
): Unstructured {
  const versionOf = (wanted: string) =>
    spec.versions.find(({ name, served }) => served && `${spec.group}/${name}` === wanted);
  const written = versionOf(object.apiVersion);
  if (!written) throw new RenderError(`apiVersion: its CRD does not serve ${object.apiVersion}`);
  if (object.apiVersion !== apiVersion && spec.conversion?.strategy === "Webhook") {
    throw new RenderError(
      `apiVersion: only the CRD's webhook can convert it; write it as ${apiVersion}`,
    );
  }

  const { name } = object.metadata;
  const isValidName = name.length <= 253 && name.split(".").every((part) => NAME_PART.test(part));
  const mistakes = isValidName ? [] : ["metadata.name must be a lower-case DNS name"];
  let stored = object as Json;
  const versions = [written, spec.versions.find(({ storage }) => storage), versionOf(apiVersion)];
  for (const version of new Set(versions)) {
    if (!version) continue;
    stored = pruneAndDefault(stored, rootSchemaOf(version), {
      unknownField: onPruned,
      value(...visited) {
        if (version === written) mistakes.push(...mistakesIn(...visited));
      },
    });
  }
  if (mistakes.length > 0) throw new RenderError(mistakes.slice(0, 10).join("; "));
  return { ...(stored as Unstructured), apiVersion };
}

/** A live object as it would be served once this CRD, with its defaults, replaced the present one. */
export function asStoredBy({ spec }: CustomResourceDefinition, object: Unstructured): Unstructured {
  const version = spec.versions.find(({ name }) => `${spec.group}/${name}` === object.apiVersion);
  return pruneAndDefault(object as Json, rootSchemaOf(version)) as Unstructured;
}
