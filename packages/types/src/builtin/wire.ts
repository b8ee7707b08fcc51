import type { Json } from "../json.ts";
import type { KubeObject, ObjectMeta } from "../object.ts";

type Dashed<S> = S extends `${infer Head}_${infer Tail}` ? `${Head}-${Dashed<Tail>}` : S;

type WireName<K> = K extends `_${infer Reserved}`
  ? Reserved
  : K extends `x_kubernetes_${string}`
    ? Dashed<K>
    : K;

/** One of client-node's `V1*` types as it travels: times are text and fields have their real names. */
export type Wire<T> = unknown extends T
  ? Json
  : T extends Date
    ? string
    : T extends readonly (infer Item)[]
      ? readonly Wire<Item>[]
      : T extends object
        ? {
            readonly [K in keyof T as WireName<K>]: K extends "metadata"
              ? Partial<ObjectMeta>
              : Wire<T[K]>;
          }
        : T;

/** A whole object of one of client-node's `V1*` types, as it travels. */
export type WireObject<T> = KubeObject & Wire<Omit<T, keyof KubeObject>>;
