import { isIPv4 } from "node:net";

/** The first and last address of an IPv4 range, and the address that it was written with. */
export interface Range {
  readonly address: number;
  readonly first: number;
  readonly last: number;
}

export function parseCidr(text: string): Range | undefined {
  const [, ip = "", bits] = /^([\d.]+)\/(3[0-2]|[12]?\d)$/.exec(text) ?? [];
  if (!isIPv4(ip)) return undefined;
  const address = Buffer.from(ip.split(".").map(Number)).readUInt32BE();
  const size = 2 ** (32 - Number(bits));
  const first = address - (address % size);
  return { address, first, last: first + size - 1 };
}

export function overlap(a: string, b: string): boolean {
  const [left, right] = [parseCidr(a), parseCidr(b)];
  return !!left && !!right && left.first <= right.last && right.first <= left.last;
}
