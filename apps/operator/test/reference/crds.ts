import type { CustomResourceDefinition, OpenApiSchema } from "@keelson/types";
import { code, table } from "./markdown.ts";

const valuesOf = ({ items, additionalProperties: values }: OpenApiSchema) =>
  items ?? (typeof values === "object" ? values : undefined);

function typeOf(schema: OpenApiSchema): string {
  const values = valuesOf(schema);
  if (values) return `${schema.items ? "list" : "map"} of ${typeOf(values)}`;
  if (schema.enum) return schema.enum.map((value) => code(JSON.stringify(value))).join(", ");
  if (schema["x-kubernetes-int-or-string"]) return "integer or string";
  return schema.format === "date-time" ? "time" : (schema.type ?? "any");
}

function notesOf(schema: OpenApiSchema, isRequired: boolean): string[] {
  const { default: preset, minimum, maximum, maxItems, description } = schema;
  const isSmall = (bound: unknown) => typeof bound === "number" && Math.abs(bound) < 2 ** 31 - 1;
  return [
    description,
    preset === undefined ? isRequired && "Required" : `Default: ${code(JSON.stringify(preset))}`,
    isSmall(minimum) && `At least ${minimum}`,
    isSmall(maximum) && `At most ${maximum}`,
    isSmall(maxItems) && `At most ${Number(maxItems)} items`,
    ...(schema["x-kubernetes-validations"] ?? []).map(
      ({ message }) => message && `Rule: ${message}`,
    ),
  ].flatMap((note) => (note ? [note.replace(/\.?$/, ".")] : []));
}

/** Lists fields. A structure that the page has already listed is only pointed to. */
class Fields {
  readonly #listed = new Map<string, string>();

  *of(schema: OpenApiSchema, path: string, kind: string): Generator<string[]> {
    for (const [name, field] of Object.entries(schema.properties ?? {})) {
      if (!path && ["apiVersion", "kind", "metadata"].includes(name)) continue;
      let [inner, innerPath] = [field, path + name];
      for (let values; (values = valuesOf(inner)); inner = values)
        innerPath += inner.items ? "[]" : ".*";
      const notes = notesOf(field, schema.required?.includes(name) ?? false);
      const shape = JSON.stringify(inner.properties);
      const earlier = shape && this.#listed.get(shape);
      if (earlier) notes.push(`Fields as in ${earlier}.`);
      else if (shape)
        this.#listed.set(shape, `[${kind}](#${kind.toLowerCase()}) ${code(innerPath)}`);
      yield [code(path + name), typeOf(field), notes.join(" ")];
      if (!earlier) yield* this.of(inner, `${innerPath}.`, kind);
    }
  }
}

export function crdReference(group: string, crds: CustomResourceDefinition[]): string {
  const fields = new Fields();
  const sections = crds.flatMap(({ spec: { names, scope, versions, group: api } }) => {
    const schema = versions.find(({ storage }) => storage)?.schema?.openAPIV3Schema ?? {};
    const served = versions
      .filter((version) => version.served)
      .map(({ name }) => code(`${api}/${name}`));
    const spellings = [names.plural, ...(names.shortNames ?? [])].map(code).join(", ");
    const where = scope === "Cluster" ? "Cluster-scoped" : "Namespaced";
    return [
      `## ${names.kind}`,
      `${where}, in ${served.join(" and ")}. For kubectl: ${spellings}. ${schema.description ?? ""}`.trim(),
      table(["Field", "Type", "Meaning"], [...fields.of(schema, "", names.kind)]),
    ];
  });
  const contents = crds.map(
    ({ spec: { names } }) => `[${names.kind}](#${names.kind.toLowerCase()})`,
  );
  const generated = "<!-- Generated from the code by `pnpm run generate`. -->";
  return `${[`# Kinds: ${group}`, generated, contents.join(" · "), ...sections].join("\n\n")}\n`;
}
