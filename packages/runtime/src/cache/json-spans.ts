// Finds the parts of an object in the compact JSON that an API server writes, without parsing it.
// Most cached objects are never read, and parsing them would be most of the cost of a cache.

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
// Setting this bit turns square brackets into braces.
const CURLY = 0x20;

/** A field of an object: `start` is its name's opening quote, and `end` is just past its value. */
interface Span {
  readonly start: number;
  readonly valueStart: number;
  readonly end: number;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (let code; at < text.length && (code = text.charCodeAt(at)) !== QUOTE;) {
    at += code === BACKSLASH ? 2 : 1;
  }
  return at + 1;
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let at = start;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (depth === 0 && (code === COMMA || code === CLOSE_BRACE)) break;
    else {
      if ((code | CURLY) === OPEN_BRACE) depth++;
      else if ((code | CURLY) === CLOSE_BRACE) depth--;
      at++;
    }
  }
  return at;
}

/** The field `name` of the object that opens at `from`. It gives up at any white space. */
export function findField(text: string, from: number, name: string): Span | undefined {
  for (let start = from + 1; text.charCodeAt(start) === QUOTE;) {
    const colon = endOfString(text, start);
    if (text.charCodeAt(colon) !== COLON) return undefined;
    const end = endOfValue(text, colon + 1);
    const isMatch = colon - start === name.length + 2 && text.startsWith(name, start + 1);
    if (isMatch) return { start, valueStart: colon + 1, end };
    if (text.charCodeAt(end) !== COMMA) return undefined;
    start = end + 1;
  }
  return undefined;
}

/** The text of an object without one of its fields. */
export function withoutField(object: string, name: string): string {
  const span = findField(object, 0, name);
  if (!span) return object;
  return span.start === 1
    ? `{${object.slice(span.end + Number(object.charCodeAt(span.end) === COMMA))}`
    : object.slice(0, span.start - 1) + object.slice(span.end);
}
