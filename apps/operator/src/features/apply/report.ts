import { ApiError } from "@keelson/client";
import { messageOf, parseApiVersion, type KubeObject } from "@keelson/types";

const REDRAW_MS = 500;
const PLAIN_PROGRESS_MS = 5000;

/** An object as kubectl prints it: `deployment.apps/web`. */
export function nameOf({ apiVersion, kind, metadata }: KubeObject): string {
  const { group } = parseApiVersion(apiVersion);
  return `${kind.toLowerCase()}${group && `.${group}`}/${metadata.name ?? ""}`;
}

/** Prints results in the order of the input, however they finish, and progress on long runs. */
export class Report {
  readonly #total: number;
  readonly #timer: NodeJS.Timeout;
  readonly #waiting = new Map<number, () => void>();
  readonly #warnings = new Set<string>();
  #printed = 0;
  #isLong = false;
  #showsProgress = false;
  hasFailed = false;

  constructor(total: number) {
    this.#total = total;
    const everyMs = process.stderr.isTTY ? REDRAW_MS : PLAIN_PROGRESS_MS;
    this.#timer = setInterval(() => this.#showProgress(), everyMs).unref();
  }

  succeed(index: number, text: string): void {
    this.#finish(index, () => text && this.#write(process.stdout, text));
  }

  fail(index: number, subject: string, error: unknown): void {
    this.hasFailed = true;
    const label =
      error instanceof ApiError ? `Error from server (${error.reason || error.code})` : "error";
    this.#finish(index, () =>
      this.#write(process.stderr, `${label}: ${subject}: ${messageOf(error)}`),
    );
  }

  warn(warning: string): void {
    if (!this.#warnings.has(warning)) this.#write(process.stderr, `Warning: ${warning}`);
    this.#warnings.add(warning);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#eraseProgress();
  }

  #finish(index: number, print: () => void): void {
    this.#waiting.set(index, print);
    while (this.#waiting.has(this.#printed)) {
      this.#waiting.get(this.#printed)?.();
      this.#waiting.delete(this.#printed++);
    }
  }

  #write(stream: NodeJS.WriteStream, text: string): void {
    this.#eraseProgress();
    stream.write(`${text}\n`);
    if (this.#isLong && process.stderr.isTTY) this.#showProgress();
  }

  #showProgress(): void {
    const text = `${this.#printed + this.#waiting.size} of ${this.#total} objects done`;
    this.#isLong = true;
    this.#eraseProgress();
    this.#showsProgress = process.stderr.isTTY;
    process.stderr.write(this.#showsProgress ? text : `${text}\n`);
  }

  #eraseProgress(): void {
    if (this.#showsProgress) process.stderr.write("\r\x1b[K");
    this.#showsProgress = false;
  }
}
