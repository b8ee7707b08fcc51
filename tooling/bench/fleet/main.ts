import { alternate, type Benchmark } from "../harness.ts";
import { vitalFigures } from "../vitals.ts";
import { measureLatency } from "./latency.ts";
import { measureScale } from "./scale.ts";

const fleet: Benchmark = async ({ scale, rounds }) => {
  const edits = Math.ceil(40 * scale);
  const { real } = await alternate(rounds, { real: () => measureLatency(edits) });
  // Once: it takes minutes, and gives counts and sizes, which vary far less than times.
  const side = Math.ceil(100 * Math.sqrt(scale));
  const large = await measureScale(side, side);
  const size = `${side} × ${side} simulated`;
  return [
    { name: "hub edit to member object, median", value: real.editMedian, unit: "s" },
    { name: "hub edit to member object, p99", value: real.editP99, unit: "s", atMost: 0.5 },
    { name: "drift to repair, median", value: real.driftMedian, unit: "s" },
    { name: "drift to repair, p99", value: real.driftP99, unit: "s", atMost: 0.5 },
    { name: "RSS of the empty hub operator", value: large.emptyMb, unit: "MB" },
    { name: `${size}: RSS per binding`, value: large.loadedKb, unit: "KB", atMost: 15 },
    {
      name: `${size}: RSS per binding, restarted`,
      value: large.restartedKb,
      unit: "KB",
      atMost: 15,
    },
    { name: `${size}: CPU to join and place`, value: large.placingCpuSeconds, unit: "s" },
    { name: `${size}: CPU to restart`, value: large.restartCpuSeconds, unit: "s" },
    { name: `${size}: writes on restart`, value: large.restartWrites, unit: "", atMost: 0 },
    ...vitalFigures(`${size}: `, ...large.vitals),
  ];
};

export default fleet;
