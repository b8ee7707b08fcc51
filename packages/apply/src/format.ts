import { styleText } from "node:util";
import { stringifyJson, type Json } from "@keelson/types";
import type { Change } from "./merge/changes.ts";

const MAX_INLINE_LENGTH = 60;
const MARKS = { add: "+", remove: "-", replace: "~", reorder: "~" } as const;
const COLORS = { "+": "green", "-": "red", "~": "yellow" } as const;

type Line = readonly [indent: string, mark: keyof typeof COLORS, text: string];

function linesOf(value: Json | undefined): string[] {
  if (value === undefined) return [];
  if (typeof value === "string" && value.includes("\n")) return value.split("\n");
  const inline = stringifyJson(value);
  return inline.length <= MAX_INLINE_LENGTH ? [inline] : stringifyJson(value, 2).split("\n");
}

/** The two sides less the lines that both start or end with. */
function differingLines(before: string[], after: string[]): Line[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (lines: string[], mark: Line[1]) =>
    lines.slice(head, lines.length - tail).map((line): Line => ["    ", mark, line]);
  return [...middle(before, "-"), ...middle(after, "+")];
}

function describe({ path, operation, origin, isConflict, ...values }: Change): Line[] {
  const [before, after] = [linesOf(values.before), linesOf(values.after)];
  const label = `${path || "whole object"}${operation === "reorder" ? " order" : ""}`;
  const note = origin === "edit" && isConflict ? "(edit, overwrites drift)" : `(${origin})`;
  const mark = MARKS[operation];
  return before.length > 1 || after.length > 1
    ? [["", mark, `${label}: ${note}`], ...differingLines(before, after)]
    : [["", mark, `${label}: ${[...before, ...after].join(" -> ")} ${note}`]];
}

// A value must not be able to move the cursor or recolour the terminal.
const printable = (text: string) =>
  text.replace(
    /(?!\t)\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );

/** Changes as lines of text, such as `~ spec.replicas: 5 -> 2 (drift)`, with no final newline. */
export function formatChanges(
  changes: readonly Change[],
  { color = false, indent = "" }: { readonly color?: boolean; readonly indent?: string } = {},
): string {
  return changes
    .flatMap(describe)
    .map(([nesting, mark, text]) => {
      const line = `${indent}${nesting}${mark} ${printable(text)}`;
      return color ? styleText(COLORS[mark], line, { validateStream: false }) : line;
    })
    .join("\n");
}
