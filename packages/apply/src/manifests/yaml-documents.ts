import { Composer, Lexer, type ErrorCode } from "yaml";
import { lenientLexer } from "./lenient-lexer.ts";
import { Problem, type SourceDocument } from "./source.ts";
import { tokensOf } from "./yaml-tokens.ts";
import { ValueReader } from "./yaml-values.ts";

// The library's messages can quote the offending text, which may be a Secret's.
const OWN_MESSAGES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "Invalid escape sequence",
  TAG_RESOLVE_FAILED: "Invalid tag; quote text that starts with !",
};

type Place = number | readonly [number, ...number[]] | { readonly offset: number };

function refuse(place: Place, code: ErrorCode, message: string): never {
  const offset = typeof place === "number" ? place : "offset" in place ? place.offset : place[0];
  throw new Problem(offset, OWN_MESSAGES[code] ?? message.replace(/(?<=\w): .*/s, ""));
}

/**
 * A composer that stops at the first error, where the library's would collect millions. It has no
 * option for that. Should its internals change, errors are still found on the document.
 */
function hastyComposer(): Composer {
  // Every scalar stays text, because kubectl has its own idea of what they mean.
  const composer = new Composer({ schema: "failsafe", merge: false, uniqueKeys: false });
  let first: Parameters<typeof refuse> | undefined;
  const onError = (place: Place, code: ErrorCode, message: string, isWarning?: boolean) => {
    // Each enclosing collection catches the error and reports it again as its own.
    if (!isWarning) refuse(...(first ??= [place, code, message]));
  };
  Object.assign(composer, { onError });
  return composer;
}

function* compose(text: string, start: number, lexer: Lexer): Generator<SourceDocument> {
  const composer = hastyComposer();
  const reader = new ValueReader();
  let isPart = false;
  function* read(documents: ReturnType<Composer["end"]>): Generator<SourceDocument> {
    for (const { errors, contents, range } of documents) {
      if (errors[0]) refuse(errors[0].pos, errors[0].code, errors[0].message);
      if (isPart) reader.readPart(contents);
      else yield { value: reader.readDocument(contents), offset: (contents?.range ?? range)[0] };
    }
  }
  for (const token of tokensOf(text, start, lexer)) {
    if (token.type === "error") refuse(token, "UNEXPECTED_TOKEN", token.message);
    if (token.type === "document") {
      yield* read(composer.end());
      isPart = "isPart" in token;
    }
    yield* read(composer.next(token));
  }
  yield* read(composer.end());
}

/** The documents of YAML text that starts at `start` in its file. */
export function* yamlDocuments(text: string, start = 0): Generator<SourceDocument> {
  let count = 0;
  try {
    for (const document of compose(text, start, new Lexer())) {
      count++;
      yield document;
    }
  } catch (problem) {
    // The strict lexer goes first because it knows better where a quote was left open.
    if (!(problem instanceof Problem) || !/indented|closing/.test(problem.message)) throw problem;
    let hasRecovered = false;
    try {
      for (const document of compose(text, start, lenientLexer()).drop(count)) {
        hasRecovered = true;
        yield document;
      }
    } catch (later) {
      if (hasRecovered) throw later;
    }
    if (!hasRecovered) throw problem;
  }
}
