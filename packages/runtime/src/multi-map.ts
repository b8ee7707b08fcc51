/** A map to sets of objects. Most keys have one value, which is stored without a `Set`. */
export class MultiMap<Value extends object> {
  readonly #values = new Map<string, Value | Set<Value>>();

  get(key: string): Iterable<Value> {
    const values = this.#values.get(key);
    return values instanceof Set ? values : values ? [values] : [];
  }

  add(key: string, value: Value): void {
    const values = this.#values.get(key);
    if (values instanceof Set) values.add(value);
    else this.#values.set(key, values && values !== value ? new Set([values, value]) : value);
  }

  delete(key: string, value: Value): void {
    const values = this.#values.get(key);
    const isEmptied =
      values instanceof Set ? values.delete(value) && !values.size : values === value;
    if (isEmptied) this.#values.delete(key);
  }
}
