import { ownField, type Json, type JsonObject } from "@keelson/types";
import { fieldSchema, type Sides, type StrategyName } from "../schema/schema.ts";
import { asList, asObject } from "../values.ts";
import { createItem, ElementData, type Field, type ItemVisitor } from "./item.ts";
import { nameItems, type NamedItems } from "./list-identity.ts";

/** What a strategy decides for one field. */
export type Result =
  | { readonly operation: "set"; readonly value: Json }
  | { readonly operation: "drop" };

/** Merges a child with whichever strategy it calls for. */
export type Dispatch = (element: Element) => Result;

/** One way to combine three values, with a method for each kind of Element. */
export interface Strategy {
  mergePrimitive(element: PrimitiveElement, dispatch: Dispatch): Result;
  mergeList(element: ListElement, dispatch: Dispatch): Result;
  mergeMap(element: MapElement, dispatch: Dispatch): Result;
  mergeType(element: TypeElement, dispatch: Dispatch): Result;
  mergeEmpty(element: EmptyElement, dispatch: Dispatch): Result;
}

/** A node of the merge tree. Children are made on demand, so foreign fields cost nothing. */
export abstract class Element extends ElementData {
  /** Calls the strategy's method for this kind of Element. */
  abstract merge(strategy: Strategy, dispatch: Dispatch): Result;

  /** The strategy that the schema asks for. */
  get strategy(): StrategyName {
    return this.schema?.strategy ?? (this instanceof ObjectElement ? "merge" : "replace");
  }

  /** Where the field is, such as `spec.containers[name=web].image`. */
  get path(): string {
    const { parent, name } = this;
    if (!parent) return "";
    if (parent instanceof ListElement) return `${parent.path}[${name}]`;
    if (!/^[\w-]+$/.test(name)) return `${parent.path}[${JSON.stringify(name)}]`;
    return parent.parent ? `${parent.path}.${name}` : name;
  }
}

/** A string, number or boolean. */
export class PrimitiveElement extends Element {
  merge(strategy: Strategy, dispatch: Dispatch): Result {
    return strategy.mergePrimitive(this, dispatch);
  }
}

/** A field that is null or absent on every side. */
export class EmptyElement extends Element {
  merge(strategy: Strategy, dispatch: Dispatch): Result {
    return strategy.mergeEmpty(this, dispatch);
  }
}

/** A map or a type. Its children pair by name. */
export abstract class ObjectElement extends Element {
  /** Each side, where it is an object. */
  readonly objects: Sides<JsonObject>;
  readonly #visitor: ItemVisitor;

  constructor(item: Field, visitor: ItemVisitor) {
    super(item);
    const { recorded, local, remote } = item;
    this.objects = {
      recorded: asObject(recorded),
      local: asObject(local),
      remote: asObject(remote),
    };
    this.#visitor = visitor;
  }

  /** The Element of one field. */
  field(name: string): Element {
    return createItem({
      name,
      schema: fieldSchema(this.schema, name),
      parent: this,
      recorded: ownField(this.objects.recorded, name),
      local: ownField(this.objects.local, name),
      remote: ownField(this.objects.remote, name),
    }).createElement(this.#visitor);
  }
}

/** An object with free keys. */
export class MapElement extends ObjectElement {
  merge(strategy: Strategy, dispatch: Dispatch): Result {
    return strategy.mergeMap(this, dispatch);
  }
}

/** An object whose schema names its fields. */
export class TypeElement extends ObjectElement {
  merge(strategy: Strategy, dispatch: Dispatch): Result {
    return strategy.mergeType(this, dispatch);
  }
}

interface Pairing extends Record<keyof Sides, NamedItems> {
  /** The fields that pair items. None in a set, or in a list that pairs by position. */
  readonly mergeKeys: readonly string[];
  /** Whether the schema's merge key repeats, so that the server cannot pair by it. */
  readonly isAmbiguous: boolean;
}

/** A list. Its children pair by key if it is merged, and by position if not. */
export class ListElement extends Element {
  readonly #visitor: ItemVisitor;
  #pairing: Pairing | undefined;

  constructor(item: Field, visitor: ItemVisitor) {
    super(item);
    this.#visitor = visitor;
  }

  merge(strategy: Strategy, dispatch: Dispatch): Result {
    return strategy.mergeList(this, dispatch);
  }

  /** The items of each side, under the names that pair them. */
  get items(): Pairing {
    if (this.#pairing) return this.#pairing;
    const { mergeKey, listKeys } = this.schema ?? {};
    const pairing = this.#pairBy(mergeKey ? [mergeKey] : (listKeys ?? []));
    const needsAllKeys = pairing.isAmbiguous && mergeKey && listKeys;
    this.#pairing = needsAllKeys ? { ...this.#pairBy(listKeys), isAmbiguous: true } : pairing;
    return this.#pairing;
  }

  /** The items of any other list, named in the same way. */
  nameItems(list: readonly Json[]): NamedItems {
    return this.#name(list, this.items.mergeKeys).items;
  }

  /** The Element of one item. */
  item(name: string): Element {
    const { recorded, local, remote } = this.items;
    return createItem({
      name,
      schema: this.schema?.values,
      parent: this,
      recorded: recorded.get(name),
      local: local.get(name),
      remote: remote.get(name),
    }).createElement(this.#visitor);
  }

  #name(list: readonly Json[] = [], keys: readonly string[]) {
    if (this.strategy !== "replace") return nameItems(list, keys, this.schema?.values);
    return { items: new Map(list.map((item, at) => [String(at), item])), hasRepeats: false };
  }

  #pairBy(mergeKeys: readonly string[]): Pairing {
    const local = this.#name(asList(this.local), mergeKeys);
    const recorded =
      this.recorded === this.local ? local : this.#name(asList(this.recorded), mergeKeys);
    const remote = this.#name(asList(this.remote), mergeKeys);
    return {
      mergeKeys,
      isAmbiguous: recorded.hasRepeats || local.hasRepeats || remote.hasRepeats,
      recorded: recorded.items,
      local: local.items,
      remote: remote.items,
    };
  }
}

/** The default visitor. Extend it to change how Items become Elements, at every depth. */
export class ElementBuilder implements ItemVisitor {
  createPrimitiveElement(item: Field): Element {
    return new PrimitiveElement(item);
  }

  createListElement(item: Field): Element {
    return new ListElement(item, this);
  }

  createMapElement(item: Field): Element {
    return new MapElement(item, this);
  }

  createTypeElement(item: Field): Element {
    return new TypeElement(item, this);
  }

  createEmptyElement(item: Field): Element {
    return new EmptyElement(item);
  }
}
