const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

// The bounds keep a hostile exponent from allocating a huge integer.
const QUANTITY =
  /^([+-]?)(?=\.?\d)(\d{0,64})(?:\.(\d{0,64}))?(?:[eE]([+-]?\d{1,3})|([KMGTPE]i)|([numkMGTPE]))?$/;

/**
 * The exact value of a quantity such as `500m` or `1.5Gi`, in billionths, or `undefined` if it is
 * not one. Like Kubernetes, it rounds anything finer away from zero.
 */
export function parseQuantity(quantity: string | number | bigint): bigint | undefined {
  const match = QUANTITY.exec(String(quantity));
  if (!match) return undefined;
  const [, sign, whole, fraction = "", exponent = "0", binary = "", decimal = ""] = match;
  const digits = BigInt(`${whole}${fraction}`) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary));
  const power = 3 * DECIMAL_SUFFIXES.indexOf(decimal) + Number(exponent) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(power));
  const nanos = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === "-" ? -nanos : nanos;
}

/** Writes billionths as a quantity, with the largest suffix that keeps it a whole number. */
export function formatQuantity(nanos: bigint, units: "decimal" | "binary" = "decimal"): string {
  if (nanos === 0n) return "0";
  const isBinary = units === "binary" && nanos % 10n ** 9n === 0n;
  const [suffixes, step] = isBinary ? [BINARY_SUFFIXES, 1024n] : [DECIMAL_SUFFIXES, 1000n];
  let value = isBinary ? nanos / 10n ** 9n : nanos;
  let index = 0;
  for (; index < suffixes.length - 1 && value % step === 0n; index++) value /= step;
  return `${value}${suffixes[index]}`;
}
