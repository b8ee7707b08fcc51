import type { CacheEvent, GoneContext } from "@keelson/runtime";
import { fieldAt, nameSelector, type Unstructured } from "@keelson/types";
import { ConfigMap } from "@keelson/types/builtin";
import type { Lookups } from "../render/address.ts";

const addressOf = (object: object) => fieldAt(object, ["status", "address", "url"]);

/** An instance can name any kind, so nothing of it but the address is held. */
function keepAddress(object: Unstructured): Unstructured {
  const { apiVersion, kind } = object;
  const { name, namespace, uid, resourceVersion } = object.metadata;
  const metadata = { name, namespace, uid, resourceVersion };
  return { apiVersion, kind, metadata, status: { address: { url: addressOf(object) } } };
}

const movesAddress = ({ old, object }: CacheEvent) => !old || addressOf(old) !== addressOf(object);

/** Lookups whose later changes wake the object being reconciled. */
export function followingLookups({ client, follow }: GoneContext): Lookups {
  return {
    async addressable(referent) {
      const { namespace } = referent;
      const resource = await client.resolve(referent);
      if (resource.namespaced && !namespace) return undefined;
      const source = { namespace, transform: keepAddress, predicate: movesAddress };
      return (await follow(resource, source)).get(referent);
    },
    async configMap(ref) {
      const source = { namespace: ref.namespace, fieldSelector: nameSelector(ref.name) };
      return (await follow(ConfigMap, source)).get(ref);
    },
  };
}
