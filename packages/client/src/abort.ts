import { addAbortListener } from "node:events";

/** Waits for work that others share, and stops waiting (only) when one of the signals aborts. */
export async function unlessAborted<T>(
  shared: Promise<T>,
  signals: readonly AbortSignal[],
): Promise<T> {
  if (signals.length === 0) return shared;
  const aborted = Promise.withResolvers<never>();
  const listeners = signals.map((signal) =>
    addAbortListener(signal, () => aborted.reject(signal.reason)),
  );
  try {
    return await Promise.race([shared, aborted.promise]);
  } finally {
    for (const listener of listeners) listener[Symbol.dispose]();
  }
}
