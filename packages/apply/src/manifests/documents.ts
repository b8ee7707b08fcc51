import { parseJson } from "@keelson/types";
import { MAX_DEPTH, Problem, TOO_DEEP, type SourceDocument } from "./source.ts";
import { yamlDocuments } from "./yaml-documents.ts";

/** Where each `{…}` starts, if the text is nothing but a row of them. */
function jsonStarts(text: string): number[] | undefined {
  const starts: number[] = [];
  let [depth, inString] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (depth === 0) {
      if (character === "{") {
        depth = 1;
        starts.push(at);
      } else if (!" \t\n".includes(character)) return undefined;
    } else if (character === '"') inString = true;
    else if (character === "{" || character === "[") {
      if (++depth > MAX_DEPTH) throw new Problem(at, TOO_DEEP);
    } else if (character === "}" || character === "]") depth--;
  }
  return depth === 0 ? starts : undefined;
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
  const starts = jsonStarts(text);
  if (!starts) yield* yamlDocuments(text);
  else
    for (const [index, start] of starts.entries()) {
      yield* jsonDocument(text.slice(start, starts[index + 1]), start);
    }
}
