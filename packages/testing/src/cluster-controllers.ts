import { messageOf } from "@keelson/types";
import type { RunningProgram } from "./sandbox.ts";

const GARBAGE_COLLECTION = ["garbagecollector", "namespace"];
const WORKLOADS = ["deployment", "replicaset", "statefulset", "daemonset", "job", "disruption"];
// kube-controller-manager looks for new kinds this often, and has no flag to change it.
const DISCOVERY_PERIOD_MS = 30_000;

/** The kube-controller-manager that collects garbage and, if asked, runs workloads. */
export class ClusterControllers {
  readonly #launch: () => RunningProgram;
  #program: RunningProgram;
  #blindUntil = 0;

  constructor(run: (flags: string[]) => RunningProgram, { workloads }: { workloads: boolean }) {
    const names = [
      ...GARBAGE_COLLECTION,
      "clusterrole-aggregation",
      ...(workloads ? WORKLOADS : []),
    ];
    this.#launch = () => {
      const program = run([
        `--controllers=${names.join(",")}`,
        "--kube-api-qps=500",
        "--kube-api-burst=1000",
      ]);
      void program.crashed.then((error) => process.emitWarning(messageOf(error)));
      return program;
    };
    this.#program = this.#launch();
  }

  /** Notes that a kind was added, which the garbage collector will not see for a while. */
  kindAdded(): void {
    this.#blindUntil = performance.now() + DISCOVERY_PERIOD_MS;
  }

  /** Restarts the controllers if that shows them a new kind sooner than waiting would. */
  async catchUp(): Promise<void> {
    if (performance.now() > this.#blindUntil) return;
    this.#blindUntil = 0;
    await this.#program.stop();
    this.#program = this.#launch();
  }
}
