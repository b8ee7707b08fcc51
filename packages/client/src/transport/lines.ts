const NEWLINE = 0x0a;
// An object is at most a few MiB, even with every character escaped.
const MAX_LINE_BYTES = 64 * 1024 * 1024;

/**
 * Cuts chunks of UTF-8 into lines. Each line is decoded alone, so that keeping one does not keep
 * its whole chunk in memory, as a slice of a string would.
 */
export class LineSplitter {
  #partial: Buffer[] = [];
  #partialBytes = 0;

  get isMidLine(): boolean {
    return this.#partialBytes > 0;
  }

  /** Adds the lines that this chunk completes, without their line ends and without empty ones. */
  push(chunk: Buffer, lines: string[] = []): string[] {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
      if (this.isMidLine) {
        this.#hold(chunk.subarray(0, end));
        lines.push(Buffer.concat(this.#partial).toString());
        this.#partial = [];
        this.#partialBytes = 0;
      } else if (end > start) {
        lines.push(chunk.toString("utf8", start, end));
      }
    }
    if (start < chunk.length) this.#hold(chunk.subarray(start));
    return lines;
  }

  #hold(piece: Buffer): void {
    this.#partial.push(piece);
    this.#partialBytes += piece.length;
    if (this.#partialBytes > MAX_LINE_BYTES) throw new Error("an event is larger than 64 MiB");
  }
}
