import { planRound } from "@keelson/rollout";
import { median, type Benchmark, type Figure } from "../harness.ts";
import { measureRolling } from "./rolling.ts";
import { measureStaged } from "./staged.ts";

/** The median milliseconds of CPU to plan a round in the middle of a rollout. */
function planningMs(count: number): number {
  const limits = { maxUnavailable: "25%", maxSurge: "25%", unavailablePeriodSeconds: 60 };
  const bindings = Array.from({ length: count }, (_, index) => ({
    cluster: `cluster-${index}`,
    state: "Bound" as const,
    outdated: index >= count / 2,
    ready: index % 10 > 0,
  }));
  const repeats = 500_000 / count;
  const times = Array.from({ length: 5 }, () => {
    const before = process.cpuUsage();
    for (let run = 0; run < repeats; run++) {
      if (planRound(bindings, limits).picked.length === 0) throw new Error("nothing was planned");
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / repeats;
  });
  return median(times);
}

const rollout: Benchmark = async ({ scale, rounds }) => {
  const planning = planningMs(10_000) / planningMs(1000);
  const figures: Figure[] = [
    { name: "planning 10,000 bindings against 1,000", value: planning, unit: "×", atMost: 15 },
  ];
  for (const count of new Set(
    [10, 100, 1000].map((size) => Math.max(10, Math.ceil(size * scale))),
  )) {
    const { keelson, bare } = await measureRolling(count, rounds);
    const size = `${count} simulated members`;
    figures.push(
      { name: `${size}: writes per cluster`, value: keelson.writes, unit: "", atMost: 6 },
      { name: `${size}: wall`, value: keelson.seconds, unit: "s" },
      { name: `${size}: operator CPU`, value: keelson.cpu, unit: "s" },
      {
        name: `${size}: wall against the bare client`,
        value: keelson.seconds / bare.seconds,
        unit: "×",
        atMost: 1.5,
      },
    );
  }
  const count = Math.max(10, Math.ceil(100 * scale));
  const { serial, halves } = await measureStaged(count, rounds);
  const run = `three stages, ${count} simulated`;
  return [
    ...figures,
    { name: `${run}, one at a time: wall`, value: serial.seconds, unit: "s" },
    { name: `${run}, one at a time: writes each`, value: serial.writes, unit: "", atMost: 6 },
    { name: `${run}, half at a time: wall`, value: halves.seconds, unit: "s" },
  ];
};

export default rollout;
