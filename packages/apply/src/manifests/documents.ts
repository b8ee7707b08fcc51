import { parseJson } from "@keelson/types";
import { Composer, Lexer, Parser, type CST, type ErrorCode, type YAMLError } from "yaml";
import { lenientLexer } from "./lenient-lexer.ts";
import { MAX_DEPTH, Problem, TOO_DEEP, type SourceDocument } from "./source.ts";
import { ValueReader } from "./yaml-values.ts";

// The parser's stack also holds the document and the scalar at hand.
const MAX_STACK = MAX_DEPTH + 2;
// The parser holds a whole document as tokens. A List of ordinary objects in 32 MiB has fewer.
const MAX_TOKENS = 10_000_000;
const TOO_DENSE = "this document has over 10 million tokens: split it with ---, or give it as JSON";

function* tokensOf(text: string, start: number, lexer: Lexer): Generator<CST.Token> {
  const parser = new Parser();
  parser.offset = start;
  let held = 0;
  for (const lexeme of lexer.lex(text)) {
    for (const token of parser.next(lexeme)) {
      held = 0;
      yield token;
    }
    if (++held > MAX_TOKENS) throw new Problem(parser.offset, TOO_DENSE);
    if (parser.stack.length > MAX_STACK) throw new Problem(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

// The library's messages can quote the offending text, which may be a Secret's.
const OWN_MESSAGES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "Invalid escape sequence",
  TAG_RESOLVE_FAILED: "Invalid tag; quote text that starts with !",
};

function problemOf({ pos, code, message }: YAMLError): Problem {
  return new Problem(pos[0], OWN_MESSAGES[code] ?? message.replace(/(?<=\w): .*/s, ""));
}

function* compose(text: string, start: number, lexer: Lexer): Generator<SourceDocument> {
  // The library leaves every scalar as text, because kubectl has its own idea of what they mean.
  const composer = new Composer({ schema: "failsafe", merge: false, uniqueKeys: false });
  const reader = new ValueReader();
  for (const { errors, contents, range } of composer.compose(tokensOf(text, start, lexer))) {
    if (errors[0]) throw problemOf(errors[0]);
    yield { value: reader.readDocument(contents), offset: (contents?.range ?? range)[0] };
  }
}

function yamlDocuments(text: string, start = 0): SourceDocument[] {
  try {
    return [...compose(text, start, new Lexer())];
  } catch (problem) {
    // The strict lexer goes first because it knows better where a quote was left open.
    if (!(problem instanceof Problem) || !/indented|closing/.test(problem.message)) throw problem;
    try {
      return [...compose(text, start, lenientLexer())];
    } catch {
      throw problem;
    }
  }
}

/** Where each `{…}` starts and ends, if the text is nothing but a row of them. */
function jsonSpans(text: string): [start: number, end: number][] | undefined {
  const spans: [number, number][] = [];
  let [depth, start, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (depth === 0) {
      if (character === "{") [depth, start] = [1, at];
      else if (!" \t\n".includes(character)) return undefined;
    } else if (character === '"') inString = true;
    else if (character === "{" || character === "[") {
      if (++depth > MAX_DEPTH) throw new Problem(at, TOO_DEEP);
    } else if ((character === "}" || character === "]") && --depth === 0)
      spans.push([start, at + 1]);
  }
  return depth === 0 ? spans : undefined;
}

function jsonDocument(text: string, offset: number): Iterable<SourceDocument> {
  try {
    return [{ value: parseJson(text), offset }];
  } catch {
    // It is either YAML in flow style, or wrong in a place that the YAML parser can name.
    return yamlDocuments(text, offset);
  }
}

/** The documents of a YAML stream, or of JSON objects written one after another. */
export function* documentsIn(text: string): Generator<SourceDocument> {
  const spans = jsonSpans(text);
  if (!spans) yield* yamlDocuments(text);
  else for (const [start, end] of spans) yield* jsonDocument(text.slice(start, end), start);
}
