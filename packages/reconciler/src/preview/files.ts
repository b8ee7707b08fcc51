import type { SourcedManifest } from "@keelson/apply/manifests";
import {
  CustomResourceDefinition,
  describeObject,
  keyOf,
  messageOf,
  parseApiVersion,
  type KubeObject,
  type Unstructured,
} from "@keelson/types";
import { CRDRegistration } from "../registration/resource.ts";
import type { Referent } from "../render/address.ts";
import { admit } from "./admit.ts";
import { asCrd } from "./crd-outline.ts";

type Type = { readonly apiVersion: string; readonly kind: string };
const typeKey = ({ apiVersion, kind }: Type) => `${kind}.${parseApiVersion(apiVersion).group}`;
const lettersOf = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\W/g, "");

/** The objects that a preview was given, and what it has to say about them. */
export class Files {
  /** Each of these makes the preview fail. */
  readonly errors: string[] = [];
  readonly notes: string[] = [];
  readonly registrations: readonly CRDRegistration[];
  readonly crds: ReadonlyMap<string, CustomResourceDefinition>;
  readonly #byType: ReadonlyMap<string, ReadonlyMap<string, SourcedManifest>>;
  readonly #sources = new Map<string, string>();
  readonly #namespace: string;

  /** `namespace` is that of objects which name none. Of two with one name, the later counts. */
  constructor(manifests: readonly SourcedManifest[], namespace: string) {
    this.#namespace = namespace;
    const named = (manifest: SourcedManifest) =>
      [this.#keyOf(manifest.object.metadata), manifest] as const;
    const groups = Map.groupBy(manifests, ({ object }) => typeKey(object));
    this.#byType = new Map(Array.from(groups, ([type, all]) => [type, new Map(all.map(named))]));

    const crds = this.#each(CustomResourceDefinition, asCrd);
    this.crds = new Map(crds.map((crd) => [crd.metadata.name, crd]));
    this.registrations = this.#each(
      CRDRegistration,
      (object) => this.#admit(object, CRDRegistration.crd(), CRDRegistration) as CRDRegistration,
    );
  }

  /** The instances of a CRD, as the server would serve them in the version of `type`. */
  instancesOf(crd: CustomResourceDefinition, type: Type): Unstructured[] {
    return this.#each(type, (object) => this.#admit(object, crd, type), true);
  }

  has(type: Type): boolean {
    return this.#byType.has(typeKey(type));
  }

  /** Whether they hold this registration, its CRD or an instance. */
  concern({ metadata, spec }: CRDRegistration, crd: CustomResourceDefinition | undefined): boolean {
    return (
      this.registrations.some((given) => given.metadata.name === metadata.name) ||
      this.crds.has(spec.crd) ||
      this.#byType.has(`${crd?.spec.names.kind}.${crd?.spec.group}`)
    );
  }

  find(referent: Referent, defaultNamespace = this.#namespace): Unstructured | undefined {
    const objects = this.#byType.get(typeKey(referent));
    const unplaced = objects?.get(this.#keyOf({ name: referent.name }))?.object;
    const isUnplaced =
      unplaced && !unplaced.metadata.namespace && referent.namespace === defaultNamespace;
    return objects?.get(this.#keyOf(referent))?.object ?? (isUnplaced ? unplaced : undefined);
  }

  /** Names an object, and the file that it came from if any. */
  describe(object: KubeObject): string {
    const name = describeObject(object);
    const source = this.#sources.get(name);
    return source ? `${source}: ${name}` : name;
  }

  fail(object: KubeObject, error: unknown): void {
    this.errors.push(`${this.describe(object)}: ${messageOf(error)}`);
  }

  #keyOf({ name, namespace }: { name: string; namespace?: string }): string {
    return keyOf({ name, namespace: namespace || this.#namespace });
  }

  #admit(object: Unstructured, crd: CustomResourceDefinition, { apiVersion }: Type) {
    return admit(object, crd, apiVersion, (path) =>
      this.notes.push(`${this.describe(object)}: ${path} is not in the CRD, so it is dropped`),
    );
  }

  /** Such an object would pass for a kind that is of no concern, and silently give nothing. */
  #refuseMisspelt(type: Type): void {
    for (const [key, manifests] of this.#byType) {
      if (key === typeKey(type) || lettersOf(key) !== lettersOf(typeKey(type))) continue;
      for (const { object, source } of manifests.values()) {
        if (object.kind === type.kind) continue;
        this.errors.push(`${source}: ${describeObject(object)}: kind: must be ${type.kind}`);
      }
    }
  }

  #each<T>(type: Type, read: (object: Unstructured) => T, namespaced = false): T[] {
    this.#refuseMisspelt(type);
    return [...(this.#byType.get(typeKey(type))?.values() ?? [])].flatMap(({ object, source }) => {
      const namespace = namespaced ? object.metadata.namespace || this.#namespace : undefined;
      const placed = { ...object, metadata: { ...object.metadata, namespace } };
      this.#sources.set(describeObject(placed), source);
      try {
        return [read(placed)];
      } catch (error) {
        this.fail(placed, error);
        return [];
      }
    });
  }
}
