import { Lexer } from "yaml";

type Step = (this: Internals) => Generator<string, unknown>;
type Internals = { indentNext: number; parseFlowCollection: Step; parseQuotedScalar: Step };

/**
 * A lexer that, like kubectl's, lets bracketed and quoted values go on at any indentation. The
 * library has no option for that. Should its internals change, this is merely its strict lexer.
 */
export function lenientLexer(): Lexer {
  const lexer = new Lexer();
  const internals = lexer as unknown as Internals;
  for (const name of ["parseFlowCollection", "parseQuotedScalar"] as const) {
    const strict = internals[name];
    internals[name] = function* () {
      const { indentNext } = this;
      this.indentNext = 0;
      const next = yield* strict.call(this);
      this.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}
