/** A URL that holds these bytes. */
export function dataUrl(data: string | Uint8Array): string {
  return `data:;base64,${Buffer.from(data).toString("base64")}`;
}

/** What follows the comma of a data URL, and how it is encoded. `undefined` for other URLs. */
export function splitDataUrl(url: string): { data: string; isBase64: boolean } | undefined {
  const [, base64, data] = /^data:[^,]*?(;base64)?,(.*)$/.exec(url) ?? [];
  return data === undefined ? undefined : { data, isBase64: base64 !== undefined };
}
