// Finds the metadata in the compact JSON that an API server writes, without parsing it. Most cached
// objects are never read, and parsing them would be most of the cost of a cache.

const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN_BRACKET = 0x5b;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const sticky = (source: string) => new RegExp(source, "sy");
const NAME = sticky(`${STRING}:`);
const SCALAR = sticky(String.raw`${STRING}|[-+.\w]+`);
// Each runs up to the next bracket of its own sort, so that most values take one step.
const UNTIL_BRACKET = sticky(String.raw`[^"[\]]*(?:${STRING}[^"[\]]*)*`);
const UNTIL_BRACE = sticky(String.raw`[^"{}]*(?:${STRING}[^"{}]*)*`);

/** Where the pattern's match at `start` ends, or 0 if it does not match. */
function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

function endOfValue(text: string, start: number): number {
  const opener = text.charCodeAt(start);
  if (opener !== OPEN_BRACE && opener !== OPEN_BRACKET) return skip(SCALAR, text, start);
  const filler = opener === OPEN_BRACE ? UNTIL_BRACE : UNTIL_BRACKET;
  let at = start + 1;
  for (let depth = 1; depth > 0; at++) {
    at = skip(filler, text, at);
    if (at === text.length || text.charCodeAt(at) === QUOTE) return 0;
    depth += text.charCodeAt(at) === opener ? 1 : -1;
  }
  return at;
}

/** Just past the field that starts here, or 0 if none does. */
function endOfField(text: string, start: number): number {
  const valueStart = skip(NAME, text, start);
  return valueStart && endOfValue(text, valueStart);
}

/** Where an object's metadata is, and its text. `undefined` if the JSON has white space. */
export function findMetadata(
  json: string,
  { managedFields }: { managedFields: boolean },
): { start: number; end: number; text: string } | undefined {
  let at = 1;
  while (!json.startsWith('"metadata":{', at)) {
    at = endOfField(json, at);
    if (json.charCodeAt(at++) !== COMMA) return undefined;
  }

  const start = at + '"metadata":'.length;
  let dropped: [from: number, to: number] | undefined;
  let end = start + 1;
  for (at = end; json.charCodeAt(end) !== CLOSE_BRACE; at = end + 1) {
    end = endOfField(json, at);
    const isLast = json.charCodeAt(end) === CLOSE_BRACE;
    if (!isLast && json.charCodeAt(end) !== COMMA) return undefined;
    if (managedFields || !json.startsWith('"managedFields":', at)) continue;
    // With the comma after it or, failing that, the one before.
    dropped = isLast ? [Math.max(at - 1, start + 1), end] : [at, end + 1];
  }
  const [from, to] = dropped ?? [end, end];
  return { start, end: end + 1, text: json.slice(start, from) + json.slice(to, end + 1) };
}

/** An object's JSON without `managedFields`, which cost more to parse than all the rest. */
export function withoutManagedFields(json: string): string {
  const span = findMetadata(json, { managedFields: false });
  return span ? json.slice(0, span.start) + span.text + json.slice(span.end) : json;
}

/** An object's JSON up to the end of its metadata, without `managedFields`. */
export function throughMetadata(json: string): string {
  const span = findMetadata(json, { managedFields: false });
  return span ? `${json.slice(0, span.start)}${span.text}}` : json;
}
