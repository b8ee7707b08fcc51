import { performance } from "node:perf_hooks";

const GATHER_MS = 2;
const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
/** Shared by all lists, as the event loop is. */
let idleSoFarMs = 0;

/**
 * Lets input pile up for a moment. The server flushes each object of a streaming list alone, and
 * waking for one costs more than storing it. Node cannot pause the socket under an HTTP/2 session,
 * so the thread waits instead, but only if it has had time to spare since it last did.
 */
export function gatherInput(): void {
  const { idleTime } = performance.nodeTiming;
  if (idleTime === idleSoFarMs) return;
  idleSoFarMs = idleTime;
  Atomics.wait(neverSignalled, 0, 0, GATHER_MS);
}
