import { createContext, Script, type Context } from "node:vm";
import type { CelInput } from "@bufbuild/cel";
import { isJsonObject, messageOf, type KubeObject } from "@keelson/types";
import type { HealthRule } from "./health-check.ts";
import { AVAILABLE, failed, waiting, type Verdict } from "./verdict.ts";

type Test = (self: CelInput) => boolean | Error;

/** As in Kubernetes, whole numbers are ints. */
function toCel(value: unknown): CelInput {
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  if (Array.isArray(value)) return value.map(toCel);
  if (!isJsonObject(value)) return value as CelInput;
  return new Map(Object.entries(value).map(([key, field]) => [key, toCel(field)]));
}

const TIME_LIMIT_MS = 1000;
const REST_MS = 60_000;
const MAX_NESTING = 100;

const script = new Script("run()");
let context: Context | undefined;

/**
 * The evaluator has no cost limit, and nested loops or a growing string would block the process.
 * `vm` only lends its timeout. A test that ran out rests for a while, so that each object does not
 * cost the same again.
 */
function withTimeLimit(test: Test): Test {
  let restsUntil = 0;
  return (self) => {
    context ??= createContext();
    try {
      context.run = () => test(self);
      if (performance.now() >= restsUntil)
        return script.runInContext(context, { timeout: TIME_LIMIT_MS }) as ReturnType<Test>;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      restsUntil = performance.now() + REST_MS;
    }
    return new Error(`the expression took more than ${TIME_LIMIT_MS / 1000} s`);
  };
}

const STRINGS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

/** The parser recurses for each bracket, and would run out of stack. */
function assertShallow(expression: string): void {
  let depth = 0;
  for (const character of expression.replace(STRINGS, "")) {
    depth += Number("([{".includes(character)) - Number(")]}".includes(character));
    if (depth > MAX_NESTING) throw new Error(`brackets can nest at most ${MAX_NESTING} deep`);
  }
}

async function compile(field: string, expression: string): Promise<Test> {
  // The evaluator is large, and most fleets have no HealthCheck.
  const [{ celEnv, isCelError, parse, plan }, { strings }] = await Promise.all([
    import("@bufbuild/cel"),
    import("@bufbuild/cel/ext"),
  ]);
  try {
    assertShallow(expression);
    const evaluate = plan(celEnv({ funcs: strings }), parse(expression));
    return withTimeLimit((self) => {
      const result = evaluate({ self });
      if (typeof result === "boolean" || isCelError(result)) return result;
      return new Error("the result is not a boolean");
    });
  } catch (cause) {
    throw new SyntaxError(`spec.${field}: ${messageOf(cause)}`, { cause });
  }
}

/** Turns a rule into a function. Throws a `SyntaxError` that names the field. */
export async function compileRule(rule: HealthRule): Promise<(object: KubeObject) => Verdict> {
  const isAvailable = await compile("available", rule.available);
  const hasFailed = rule.failed ? await compile("failed", rule.failed) : undefined;
  return (object) => {
    const self = toCel(object);
    if (hasFailed?.(self) === true) return failed(`HealthCheck ${rule.name} says it has failed`);
    const result = isAvailable(self);
    if (result === true) return AVAILABLE;
    // An error can quote the value that caused it.
    const cause = result && object.kind !== "Secret" ? `: ${result.message}` : "";
    return waiting(`HealthCheck ${rule.name} does not hold${cause}`);
  };
}
