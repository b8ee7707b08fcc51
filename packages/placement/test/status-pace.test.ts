import { expect, onTestFinished, test, vi } from "vitest";
import { StatusPace } from "../src/placement/status-pace.ts";

const statusOn = (clusters) => ({ placementStatuses: Array.from({ length: clusters }) });

test("large placements wait for each other's status writes, and small ones do not", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const pace = new StatusPace();
  const delayOf = (name) => {
    let delay;
    pace.wake({ name }, { add: (_ref, { delayMs }) => (delay = delayMs) });
    return delay;
  };
  pace.learn({ name: "small" }, statusOn(3));
  pace.spend({ name: "a" }, statusOn(1000));
  expect(delayOf("a")).toBe(3000);
  for (const name of ["b", "c"]) pace.spend({ name }, statusOn(1000));
  expect(["a", "small"].map(delayOf)).toEqual([9000, 200]);
  vi.advanceTimersByTime(9000);
  expect(delayOf("a")).toBe(3000);
});
