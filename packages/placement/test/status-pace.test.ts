import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { StatusPace } from "../src/placement/status-pace.ts";

const statusOn = (clusters) => ({
  placementStatuses: Array.from({ length: clusters }, () => ({})),
});

let pace;
beforeEach(() => {
  vi.useFakeTimers();
  pace = new StatusPace();
});
afterEach(() => void vi.useRealTimers());

function delayOf(name) {
  let delay;
  pace.wake({ name }, { add: (_ref, { delayMs }) => (delay = delayMs) });
  return delay;
}

test("large placements wait for each other's status writes, and small ones do not", () => {
  const write = (name, status?) => pace.spend({ metadata: { name }, status }, statusOn(1000), 1000);
  pace.learn({ name: "small" }, statusOn(3));
  write("a");
  expect(delayOf("a")).toBe(3000);
  for (const name of ["b", "c"]) write(name);
  write("unchanged", statusOn(1000));
  expect(["a", "small"].map(delayOf)).toEqual([9000, 200]);
  vi.advanceTimersByTime(9000);
  expect(delayOf("a")).toBe(3000);
});

test("a placement whose status lists only some of its clusters is paced by all of them", () => {
  const placement = { metadata: { name: "vast" }, status: statusOn(10) };
  pace.spend(placement, placement.status, 10_000);
  pace.learn(placement.metadata, placement.status);
  expect(delayOf("vast")).toBe(30_000);
});
