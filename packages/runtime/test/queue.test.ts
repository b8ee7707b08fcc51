import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pace } from "../src/controller/pace.ts";
import { BACKLOG_PRIORITY, WorkQueue } from "../src/queue.ts";

let queue;
beforeEach(() => {
  vi.useFakeTimers();
  queue = new WorkQueue(() => {});
});
afterEach(() => vi.useRealTimers());

function drain() {
  const keys = [];
  for (let item; (item = queue.take()); queue.done(item.key)) keys.push(item.key);
  return keys;
}

test("a fresh edit overtakes the backlog, and duplicates merge", () => {
  for (const key of ["a", "b", "c"]) queue.add(key, { priority: BACKLOG_PRIORITY });
  for (const key of ["c", "d", "c"]) queue.add(key);
  queue.add("d", { priority: BACKLOG_PRIORITY });
  expect(drain()).toEqual(["c", "d", "a", "b"]);
});

test("a key added while it runs waits for that run, and runs once more", () => {
  queue.add("a");
  queue.take();
  queue.add("a");
  queue.add("a");
  expect(queue.take()).toBeUndefined();
  queue.done("a");
  expect(drain()).toEqual(["a"]);
});

test("the earlier time wins, and an event cuts a delay short", () => {
  queue.add("a", { delayMs: 100 });
  queue.add("a", { delayMs: 10 });
  queue.add("a", { delayMs: 50 });
  queue.add("b", { delayMs: 100 });
  queue.add("b");
  expect(drain()).toEqual(["b"]);
  vi.advanceTimersByTime(10);
  expect(drain()).toEqual(["a"]);
  expect(vi.getTimerCount()).toBe(0);
});

test("failures back off from 5 ms to 1000 s, until they are forgotten", () => {
  const nextDelay = () => {
    const start = performance.now();
    queue.retry("a", {});
    vi.runAllTimers();
    drain();
    return performance.now() - start;
  };
  const delays = Array.from({ length: 20 }, nextDelay);
  expect([...delays.slice(0, 3), delays.at(-1)]).toEqual([5, 10, 20, 1_000_000]);
  queue.forget("a");
  expect(nextDelay()).toBe(5);
});

test("no key is lost or handed out twice, whatever the order of calls", async () => {
  const key = fc.constantFrom("a", "b", "c");
  const step = fc.record({
    action: fc.constantFrom("add", "take", "done", "tick"),
    key,
    priority: fc.integer({ min: -1, max: 1 }),
    delayMs: fc.constantFrom(0, 0, 5, 20),
  });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      queue = new WorkQueue(() => {});
      const owed = new Set();
      const running = new Set();
      const actions = {
        add: ({ key, ...options }) => owed.add(key) && queue.add(key, options),
        done: ({ key }) => running.delete(key) && queue.done(key),
        tick: () => vi.advanceTimersByTime(7),
        take() {
          const item = queue.take();
          expect(!item || (owed.delete(item.key) && !running.has(item.key))).toBe(true);
          if (item) running.add(item.key);
        },
      };
      for (const { action, ...input } of steps) actions[action](input);
      for (const key of running) queue.done(key);
      vi.runAllTimers();
      expect(drain().sort()).toEqual([...owed].sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a resting key gathers what is added meanwhile into one run, and holds up no other", () => {
  queue.add("a");
  queue.done(queue.take().key, 100);
  for (const key of ["a", "b", "a"]) queue.add(key);
  expect(drain()).toEqual(["b"]);
  vi.advanceTimersByTime(100);
  expect(drain()).toEqual(["a"]);
});

test("only large runs rest, and they share an allowance that has a limit", () => {
  const pace = new Pace();
  const restAfter = (objectsRead, now) => pace.restMs({ objectsRead, busyMs: 1e6 }, now);
  expect([1000, 500, 1000].map((objects) => restAfter(objects, 0))).toEqual([100, 0, 200]);
  expect(restAfter(1000, 5000)).toBe(100);
  expect(restAfter(1e9, 5000)).toBe(10_000);
});

test("a large run that was quick rests briefly", () => {
  expect(new Pace().restMs({ objectsRead: 2000, busyMs: 5 }, 0)).toBe(20);
});
