import { fieldAt, keyOf, type KubeObject, type ObjectRef } from "@keelson/types";
import { RenderError } from "../errors.ts";
import type { Destination } from "../registration/resource.ts";

/** Names an object of any kind. */
export type Referent = ObjectRef & { readonly apiVersion: string; readonly kind: string };

/** Finds the objects that rendering depends on: in a cluster, or in files. */
export interface Lookups {
  /** The object with at least its `status.address`, or `undefined` if there is none. */
  addressable(referent: Referent): Promise<KubeObject | undefined>;
  /** The ConfigMap, or `undefined` if there is none. */
  configMap(ref: Required<ObjectRef>): Promise<KubeObject | undefined>;
}

/** The address of a Service inside its cluster. */
export function serviceUrl(
  { name, namespace }: ObjectRef,
  clusterDomain: string,
  port = 80,
): string {
  return `http://${name}.${namespace}.svc.${clusterDomain}${port === 80 ? "" : `:${port}`}`;
}

// `URL` cannot do this: it refuses a missing host, and it normalises what must stay as written.
const URI =
  /^(?:(?<scheme>[a-zA-Z][\w+.-]*):)?(?:\/\/(?<host>[^/?#]*?)(?::(?<port>\d*))?(?=[/?#]|$))?(?<path>[^?#]*)(?:\?(?<query>[^#]*))?/;

const partsOf = (uri: string): Partial<Record<string, string>> => URI.exec(uri)?.groups ?? {};

function replaceParts(address: string, uri: string, field: string): string {
  const [base, given] = [partsOf(address), partsOf(uri)];
  if (given.host) {
    throw new RenderError(`${field}.uri has a host name, which it cannot have beside ref`);
  }
  const part = (name: string, lead: string) => {
    const text = given[name] || base[name];
    return text ? lead + text : "";
  };
  const path = part("path", "").replace(/^(?=[^/])/, "/");
  return `${part("scheme", "")}://${base.host ?? ""}${part("port", ":")}${path}${part("query", "?")}`;
}

/** The URL that a destination stands for. `field` is its path, for messages. */
export async function resolveAddress(
  { ref, uri }: Destination,
  options: { field: string; namespace?: string; clusterDomain: string; lookups: Lookups },
): Promise<string> {
  const { field, clusterDomain, lookups } = options;
  if (!ref) {
    if (!uri) throw new RenderError(`${field} needs ref or uri`);
    return uri;
  }
  const referent = {
    ...ref,
    apiVersion: ref.apiVersion || "v1",
    namespace: ref.namespace || options.namespace,
  };
  const described = `${field}.ref: ${ref.kind} ${keyOf(referent)}`;
  const object = await lookups.addressable(referent);
  if (!object) {
    const hint = referent.namespace ? "" : ", or needs a namespace";
    throw new RenderError(`${described} was not found${hint}`);
  }
  const isService = referent.apiVersion === "v1" && referent.kind === "Service";
  const address = isService
    ? serviceUrl(referent, clusterDomain)
    : fieldAt(object, ["status", "address", "url"]);
  if (!address || typeof address !== "string") {
    throw new RenderError(`${described} has no status.address.url`);
  }
  return uri ? replaceParts(address, uri, field) : address;
}
