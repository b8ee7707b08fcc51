import { CST, Parser, type Lexer } from "yaml";
import { MAX_DEPTH, Problem, TOO_DEEP } from "./source.ts";

// The parser's stack also holds the document and the scalar at hand.
const MAX_STACK = MAX_DEPTH + 2;
// A token takes hundreds of bytes until it is composed. An object that etcd can store has fewer.
const MAX_TOKENS = 1_000_000;
const TOO_DENSE =
  "this object has over a million tokens: split it with ---, or give it as valid JSON";
const TOKENS_PER_PART = 10_000;

/** The start or middle of a List, as a document. The next one goes on with its map and its items. */
type Part = CST.Document & { readonly isPart: true };

const isAnchor = ({ type }: CST.SourceToken) => type === "anchor";

/** Takes what is complete of a List out of the parser, which would hold all of it until its end. */
function takePart([document, map, list]: readonly CST.Token[]): Part | undefined {
  if (list?.type !== "block-seq" || list.items.length < 2) return undefined;
  if (document?.type !== "document" || map?.type !== "block-map") return undefined;
  const field = map.items.at(-1);
  if (!field?.sep || !CST.isScalar(field.key) || field.key.source !== "items") return undefined;
  // An alias is charged for the whole of what it names.
  if (document.start.some(isAnchor) || field.sep.some(isAnchor)) return undefined;
  const takeAllButLast = <T>(items: T[]) => items.splice(0, items.length - 1);
  const value = { ...list, items: takeAllButLast(list.items) };
  const items = [...takeAllButLast(map.items), { ...field, value }];
  return { ...document, value: { ...map, items }, isPart: true };
}

/** The top-level tokens of YAML text that starts at `start` in its file, within the limits. */
export function* tokensOf(text: string, start: number, lexer: Lexer): Generator<CST.Token | Part> {
  const parser = new Parser();
  parser.offset = start;
  let held = 0;
  for (const lexeme of lexer.lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "document") held = 0;
      yield token;
    }
    if (++held > MAX_TOKENS) throw new Problem(parser.offset, TOO_DENSE);
    if (parser.stack.length > MAX_STACK) throw new Problem(parser.offset, TOO_DEEP);
    const part = held > TOKENS_PER_PART && takePart(parser.stack);
    if (part) {
      held = 0;
      yield part;
    }
  }
  yield* parser.end();
}
