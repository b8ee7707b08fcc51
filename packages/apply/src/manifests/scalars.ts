import { exactInteger } from "@keelson/types";

const spellings = (value: boolean | number | null, ...words: string[]) =>
  words.flatMap((word) =>
    [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())].map(
      (spelling) => [spelling, value] as const,
    ),
  );

const WORDS = new Map([
  ...spellings(true, "y", "yes", "on", "true"),
  ...spellings(false, "n", "no", "off", "false"),
  ...spellings(null, "", "~", "null"),
  ...spellings(Infinity, ".inf", "+.inf"),
  ...spellings(-Infinity, "-.inf"),
  ...[".nan", ".NaN", ".NAN"].map((word) => [word, Number.NaN] as const),
]);

const INTEGER =
  /^([-+]?)(?:0([0-7]{1,64})|(0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64}|0|[1-9]\d{0,63}))$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** What an unquoted scalar means to kubectl, whose YAML is neither quite 1.1 nor 1.2. */
export function resolvePlain(text: string): string | number | bigint | boolean | null {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!/^(?:[-+\d]|\.\d)/.test(text)) return text;
  const digits = text.replaceAll("_", "");
  const [, sign, octal, literal = `0o${octal}`] = INTEGER.exec(digits) ?? [];
  if (sign !== undefined) return exactInteger(sign === "-" ? -BigInt(literal) : BigInt(literal));
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
