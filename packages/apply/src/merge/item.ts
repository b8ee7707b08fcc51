import { isJsonObject, type Json } from "@keelson/types";
import type { Schema, Sides } from "../schema/schema.ts";
import { isList } from "../values.ts";
import type { Element } from "./element.ts";

/** One field's name, schema and three values. */
export interface Field extends Sides {
  /** A field's name, or what identifies an item in its list. The root's is empty. */
  readonly name: string;
  readonly schema?: Schema | undefined;
  readonly parent?: Element | undefined;
}

/** Turns each kind of Item into an Element. */
export interface ItemVisitor {
  createPrimitiveElement(item: PrimitiveItem): Element;
  createListElement(item: ListItem): Element;
  createMapElement(item: MapItem): Element;
  createTypeElement(item: TypeItem): Element;
  createEmptyElement(item: EmptyItem): Element;
}

/** What Items and Elements both hold. */
export class ElementData implements Field {
  // Declared only: initialising them twice would slow every merge.
  declare readonly name: string;
  declare readonly schema: Schema | undefined;
  declare readonly parent: Element | undefined;
  declare readonly recorded: Json | undefined;
  declare readonly local: Json | undefined;
  declare readonly remote: Json | undefined;

  constructor(field: Field) {
    this.name = field.name;
    this.schema = field.schema;
    this.parent = field.parent;
    this.recorded = field.recorded;
    this.local = field.local;
    this.remote = field.remote;
  }
}

/** One field's three values, side by side: nothing inside them is paired yet. */
export abstract class Item extends ElementData {
  /** Has the visitor combine the values into an Element. */
  abstract createElement(visitor: ItemVisitor): Element;

  /** The field's schema, if it has one. */
  getMeta(): Schema | undefined {
    return this.schema;
  }
}

/** A string, number or boolean. */
export class PrimitiveItem extends Item {
  createElement(visitor: ItemVisitor): Element {
    return visitor.createPrimitiveElement(this);
  }
}

/** A list. */
export class ListItem extends Item {
  createElement(visitor: ItemVisitor): Element {
    return visitor.createListElement(this);
  }
}

/** An object with free keys. */
export class MapItem extends Item {
  createElement(visitor: ItemVisitor): Element {
    return visitor.createMapElement(this);
  }
}

/** An object whose schema names its fields. */
export class TypeItem extends Item {
  createElement(visitor: ItemVisitor): Element {
    return visitor.createTypeElement(this);
  }
}

/** A field that is null or absent on every side. */
export class EmptyItem extends Item {
  createElement(visitor: ItemVisitor): Element {
    return visitor.createEmptyElement(this);
  }
}

/** The Item for a field. Where the sides differ in type, local decides. */
export function createItem(field: Field): Item {
  const value = field.local ?? field.remote ?? field.recorded;
  if (value == null) return new EmptyItem(field);
  if (isList(value)) return new ListItem(field);
  if (!isJsonObject(value)) return new PrimitiveItem(field);
  return field.schema?.fields ? new TypeItem(field) : new MapItem(field);
}
