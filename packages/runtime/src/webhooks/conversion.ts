import {
  describeObject,
  fieldAt,
  isJsonObject,
  messageOf,
  qualifiedName,
  type AnyResource,
  type JsonObject,
  type KubeObject,
  type ObjectMeta,
  type ObjectOf,
} from "@keelson/types";
import { clientConfig, type Webhook, type WebhookAddress } from "./webhook.ts";

/** An object in another version. Of its metadata, only labels and annotations count. */
type Converted<T> = Omit<T, keyof KubeObject> & { readonly metadata?: Partial<ObjectMeta> };
type Convert<From, To> = (object: From) => Converted<To> | Promise<Converted<To>>;

/** Converts between one version and the hub. A round trip must lose nothing. */
export interface Spoke<Hub, Version> {
  readonly toHub: Convert<Version, Hub>;
  readonly fromHub: Convert<Hub, Version>;
}

/** Converts a kind between its versions, always by way of one of them, the hub. */
export interface ConversionWebhook<Hub> extends Webhook {
  /** The same webhook with one more version. */
  version<R extends AnyResource>(
    resource: R,
    spoke: Spoke<Hub, ObjectOf<R>>,
  ): ConversionWebhook<Hub>;
  /** The CRD's `spec.conversion`, as `multiVersionCrd` takes it. */
  crdConversion(address: WebhookAddress): JsonObject;
}

type Spokes = ReadonlyMap<string, Spoke<KubeObject, KubeObject>>;

const isVersioned = (object: unknown) =>
  typeof fieldAt(object, ["apiVersion"]) === "string" &&
  isJsonObject(fieldAt(object, ["metadata"]) ?? {});

async function step(
  object: KubeObject,
  apiVersion: string,
  convert: Convert<KubeObject, KubeObject>,
): Promise<KubeObject> {
  const converted = await convert(object);
  const { labels, annotations } = converted.metadata ?? object.metadata;
  return {
    ...converted,
    apiVersion,
    kind: object.kind,
    metadata: { ...object.metadata, labels, annotations },
  };
}

async function convertTo(
  wanted: string,
  object: KubeObject,
  hub: string,
  spokes: Spokes,
): Promise<KubeObject> {
  const spoke = (apiVersion: string) => {
    const found = spokes.get(apiVersion);
    if (!found) throw new Error(`the webhook does not know the version ${apiVersion}`);
    return found;
  };
  try {
    if (object.apiVersion === wanted) return object;
    const atHub =
      object.apiVersion === hub ? object : await step(object, hub, spoke(object.apiVersion).toHub);
    return wanted === hub ? atHub : await step(atHub, wanted, spoke(wanted).fromHub);
  } catch (cause) {
    throw new Error(`cannot convert ${describeObject(object)} to ${wanted}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

function withSpokes<Hub>(hub: AnyResource, spokes: Spokes): ConversionWebhook<Hub> {
  const path = `/convert-${qualifiedName(hub).replaceAll(".", "-")}`;
  return {
    path,
    review: { apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview" },
    version(resource, spoke) {
      if (qualifiedName(resource) !== qualifiedName(hub)) {
        throw new TypeError(`${qualifiedName(resource)} is not a version of ${qualifiedName(hub)}`);
      }
      const untyped = spoke as unknown as Spoke<KubeObject, KubeObject>;
      return withSpokes(hub, new Map(spokes).set(resource.apiVersion, untyped));
    },
    crdConversion: (address) => ({
      strategy: "Webhook",
      webhook: { conversionReviewVersions: ["v1"], clientConfig: clientConfig(address, path) },
    }),
    accepts: ({ objects, desiredAPIVersion }) =>
      typeof desiredAPIVersion === "string" && Array.isArray(objects) && objects.every(isVersioned),
    async respond(request, { log }) {
      const { objects, desiredAPIVersion } = request as {
        objects: readonly KubeObject[];
        desiredAPIVersion: string;
      };
      try {
        const converting = objects.map((object) =>
          convertTo(
            desiredAPIVersion,
            { ...object, metadata: object.metadata ?? {} },
            hub.apiVersion,
            spokes,
          ),
        );
        return { result: { status: "Success" }, convertedObjects: await Promise.all(converting) };
      } catch (error) {
        log.error({ err: error }, "conversion failed");
        return { result: { status: "Failure", message: messageOf(error) } };
      }
    },
  };
}

/** Starts a conversion webhook from its hub version. Add the others with `.version()`. */
export function conversion<R extends AnyResource>(hub: R): ConversionWebhook<ObjectOf<R>> {
  return withSpokes(hub, new Map());
}
