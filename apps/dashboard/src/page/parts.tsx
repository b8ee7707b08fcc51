import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "./text.ts";

const PAGE_SIZE = 50;

/** The first items of a list, and a button that shows more of them. */
export function usePaged<T>(items: readonly T[], size = PAGE_SIZE): [T[], ComponentChildren] {
  const [limit, setLimit] = useState(size);
  const more = items.length > limit && (
    <p class="more">
      {formatCount(limit)} of {formatCount(items.length)}
      <button onClick={() => setLimit(limit * 2)}>Show more</button>
    </p>
  );
  return [items.slice(0, limit), more];
}

interface ListProps<T> {
  readonly columns: readonly string[];
  readonly items: readonly T[];
  readonly keyOf: (item: T) => string;
  readonly pageSize?: number;
  /** One for each column. The first names the row. */
  readonly cells: (item: T) => ComponentChildren[];
}

export function List<T>({ columns, items, keyOf, cells, pageSize }: ListProps<T>) {
  const [shown, more] = usePaged(items, pageSize);
  if (items.length === 0) return <p class="none">Nothing matches.</p>;
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((item) => (
            <tr key={keyOf(item)}>
              {cells(item).map((cell, at) => (at ? <td>{cell}</td> : <th scope="row">{cell}</th>))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

export function Card(props: {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export function Search(props: { label: string; value: string; onChange: (text: string) => void }) {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={({ currentTarget }) => props.onChange(currentTarget.value)}
    />
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <section class="card empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </section>
  );
}

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function Moment({ time = "" }: { time: string | undefined }) {
  const ms = Date.parse(time);
  return <time dateTime={time}>{Number.isNaN(ms) ? "–" : moments.format(ms)}</time>;
}
