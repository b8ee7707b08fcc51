/** What a process holds after a full garbage collection. */
export interface Holdings {
  readonly residentMiB: number;
  readonly heapMiB: number;
  /** Pending ones, including those that keep no process alive. */
  readonly timers: number;
  /** Of all its Maps and Sets. */
  readonly entries: number;
  /** Their keys that hold one of the user's numbered names. */
  readonly namedKeys: readonly string[];
}

/** Runs inside the process, so it can use nothing from outside its own body. */
function answerSignals(): void {
  function instancesOf<T>(example: T): T[] {
    const session = new (process.getBuiltinModule("node:inspector").Session)();
    const slot = globalThis as { probed?: unknown };
    const functionDeclaration = "function () { globalThis.probed = this; }";
    slot.probed = Object.getPrototypeOf(example);
    session.connect();
    // A session on its own thread answers at once.
    session.post("Runtime.evaluate", { expression: "probed" }, (_error, { result }) =>
      session.post(
        "Runtime.queryObjects",
        { prototypeObjectId: result.objectId ?? "" },
        (_failure, { objects: { objectId } }) =>
          session.post("Runtime.callFunctionOn", { objectId, functionDeclaration }),
      ),
    );
    session.disconnect();
    const found = slot.probed as T[];
    delete slot.probed;
    return found;
  }

  process.on("SIGUSR2", () => {
    const { isMap, isSet } = process.getBuiltinModule("node:util").types;
    const inMiB = (bytes: number) => Math.round((bytes / 2 ** 20) * 10) / 10;
    const residentMiB = inMiB(process.memoryUsage.rss());
    const timers = instancesOf(setTimeout(() => undefined).close()).filter(
      (timer) => Reflect.get(timer, "_destroyed") === false,
    ).length;
    const heapMiB = inMiB(process.memoryUsage().heapUsed);
    const keys = [...instancesOf(new Map<unknown, unknown>()), ...instancesOf(new Set())]
      .filter((item) => isMap(item) || isSet(item))
      .flatMap((item) => [...item.keys()]);
    const namedKeys = keys.filter((key) => typeof key === "string" && /-n\d+/.test(key));
    console.log(
      JSON.stringify({ probe: { residentMiB, heapMiB, timers, entries: keys.length, namedKeys } }),
    );
  });
}

/** Makes Node answer SIGUSR2 with a line of `Holdings`. */
export const PROBE_FLAG = `--import=data:text/javascript,${encodeURIComponent(`(${answerSignals.toString()})()`)}`;

/** The first answer in a piece of a log. */
export function holdingsIn(log: string): Holdings | undefined {
  const [, json] = /\{"probe":(.*)\}\n/.exec(log) ?? [];
  return json ? (JSON.parse(json) as Holdings) : undefined;
}
