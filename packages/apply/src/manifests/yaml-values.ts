import { isJsonObject, type Json } from "@keelson/types";
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { isList, setField, type Fields } from "../values.ts";
import { resolvePlain } from "./scalars.ts";
import { MAX_BYTES, MAX_DEPTH, Problem, TOO_DEEP } from "./source.ts";

const RESOLVED_TAG = /^tag:yaml\.org,2002:(?:int|float|bool|null)$/;
const BYTES_PER_NODE = 16;

interface Anchored {
  readonly value: Json;
  readonly bytes: number;
  readonly height: number;
}

function scalarValue({ source, tag, type, range }: Scalar.Parsed): Json {
  if (tag === "tag:yaml.org,2002:binary") return Buffer.from(source, "base64").toString();
  const value = (tag ? RESOLVED_TAG.test(tag) : type === "PLAIN") ? resolvePlain(source) : source;
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new Problem(range[0], "JSON has no infinity and no NaN: put the value in quotes");
}

/** Turns the nodes of one file into values. An alias shares its anchor's value, but is charged in full. */
export class ValueReader {
  #anchors = new Map<string, Anchored>();
  #bytes = 0;
  #aliasBytes = 0;
  #deepest = 0;
  /** The latest map or list at each of the two top levels, which a List's next part goes on with. */
  #open: { readonly offset: number; readonly value: unknown }[] = [];

  /** Reads a part of a document. `readDocument` reads the last, and gives the value of them all. */
  readPart(contents: ParsedNode | null): void {
    this.#read(contents, 0);
  }

  readDocument(contents: ParsedNode | null): Json {
    const value = this.#read(contents, 0);
    this.#anchors = new Map();
    this.#open = [];
    return value;
  }

  #resume<T>({ range: [offset] }: ParsedNode, depth: number, empty: T): T {
    if (depth > 1) return empty;
    if (this.#open[depth]?.offset !== offset) this.#open[depth] = { offset, value: empty };
    return this.#open[depth].value as T;
  }

  #read(node: ParsedNode | null, depth: number): Json {
    if (!node) return null;
    if (!node.anchor) return this.#convert(node, depth);
    const [bytesBefore, deepestBefore] = [this.#bytes, this.#deepest];
    this.#anchors.delete(node.anchor);
    this.#deepest = depth;
    const value = this.#convert(node, depth);
    const [bytes, height] = [this.#bytes - bytesBefore, this.#deepest - depth];
    this.#anchors.set(node.anchor, { value, bytes, height });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return value;
  }

  #convert(node: ParsedNode, depth: number): Json {
    const [offset] = node.range;
    if (isAlias(node)) return this.#expand(node.source, offset, depth);
    this.#charge(BYTES_PER_NODE + (isScalar(node) ? node.source.length : 0), depth, offset);
    if (!isSeq(node)) return isMap(node) ? this.#readMap(node, depth) : scalarValue(node);
    const list = this.#resume<Json[]>(node, depth, []);
    for (const item of node.items) list.push(this.#read(item, depth + 1));
    return list;
  }

  #charge(bytes: number, depth: number, offset: number): void {
    if (depth > MAX_DEPTH) throw new Problem(offset, TOO_DEEP);
    this.#bytes += bytes;
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #expand(name: string, offset: number, depth: number): Json {
    const anchored = this.#anchors.get(name);
    if (!anchored) {
      const hint = "quote text that starts with *";
      throw new Problem(
        offset,
        `this alias has no complete anchor above it in its document; ${hint}`,
      );
    }
    this.#charge(anchored.bytes, depth + anchored.height, offset);
    this.#aliasBytes += anchored.bytes;
    if (this.#aliasBytes <= MAX_BYTES) return anchored.value;
    throw new Problem(
      offset,
      `aliases expand to more than the limit of ${MAX_BYTES / 2 ** 20} MiB`,
    );
  }

  #readMap(map: YAMLMap.Parsed, depth: number): Json {
    const object = this.#resume<Fields>(map, depth, {});
    for (const pair of map.items) {
      const [offset] = (pair.key ?? map).range;
      const key = this.#read(pair.key, depth + 1);
      const value = this.#read(pair.value, depth + 1);
      if (key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        // The first map of a list wins, and all of them override the keys above.
        for (const merged of isList(value) ? value.toReversed() : [value]) {
          if (!isJsonObject(merged)) throw new Problem(offset, "<< takes a map or a list of maps");
          for (const name in merged) setField(object, name, merged[name]);
        }
      } else if (key === null) throw new Problem(offset, "a key cannot be null: put it in quotes");
      else if (typeof key === "object") {
        throw new Problem(offset, "a key cannot be a map or a list; is a {{ template }} left in?");
      } else setField(object, String(key), value);
    }
    return object;
  }
}
