import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "@keelson/testing";
import { messageOf } from "@keelson/types";
import { Observer, type Invariant } from "./observer.ts";
import { readDashboard } from "./pages.ts";
import type { Step } from "./plan.ts";
import { assertConverged, assertSilent } from "./rest.ts";
import { releaseInStages } from "./stories.ts";
import { User } from "./user.ts";
import { startWorld, type World } from "./world.ts";

const SCRAPE_MS = 2000;

/** How long the checks after a round wait. */
export interface Patience {
  readonly convergeMs?: number;
  /** How long nothing may be written. */
  readonly silenceMs?: number;
  /** Told what is still amiss, at each look. */
  readonly onWait?: (obstacle: string) => void;
}

/** A fleet, its user and its observer, through any number of rounds. */
export class FaultRun implements AsyncDisposable {
  readonly world: World;
  readonly user: User;
  readonly observer: Observer;
  /** By kind of fault: how many were injected, and how many of those found something to hit. */
  readonly tally = new Map<string, { injected: number; hit: number }>();
  edits = 0;
  readonly #scraping: NodeJS.Timeout;
  #dashboard: Awaited<ReturnType<typeof readDashboard>> | undefined;

  private constructor(world: World) {
    this.world = world;
    this.user = new User(world);
    this.observer = new Observer(world, this.user.wishes);
    this.#scraping = setInterval(() => void this.#scrape(), SCRAPE_MS);
  }

  static async start(): Promise<FaultRun> {
    await using started = new AsyncDisposableStack();
    const run = started.use(new FaultRun(await startWorld()));
    await run.user.setUp();
    await releaseInStages(run);
    const show = (text: string) => run.observer.scan("the dashboard", text);
    run.#dashboard = await readDashboard(run.world.planes.hub, show);
    started.move();
    return run;
  }

  /** Takes each step at its time, and resolves when all have ended. */
  async play(steps: readonly Step[], onStep?: (step: Step) => void): Promise<void> {
    const startedAt = performance.now();
    const latestOn = new Map<string | undefined, Promise<unknown>>();
    const running: Promise<unknown>[] = [];
    for (const step of steps) {
      await sleep(Math.max(0, startedAt + step.atMs - performance.now()));
      onStep?.(step);
      const [thing] = step.occupies ?? [];
      const done = Promise.resolve(thing && latestOn.get(thing)).then(() => this.#take(step));
      latestOn.set(thing, done);
      running.push(done);
    }
    await Promise.all(running);
  }

  /** Releases good revisions, and checks that the fleet converges. */
  async converge({ convergeMs = 300_000, onWait }: Patience = {}): Promise<void> {
    const { world, user } = this;
    await this.#expect("converges", async () => {
      await user.release("everywhere");
      await user.release("guarded");
      await user.restore();
      // Slower than `eventually` alone, since each look is some sixty requests.
      const look = () =>
        sleep(500)
          .then(() => assertConverged(world, user.wishes))
          .catch((error: unknown) => {
            onWait?.(messageOf(error));
            throw error;
          });
      await eventually(look, { timeoutMs: convergeMs });
      user.wishes.settle();
    });
  }

  /** Checks that the fleet converges, goes silent, and has shown no secret. */
  async rest(patience: Patience = {}): Promise<void> {
    const { convergeMs = 60_000, silenceMs = 10_000 } = patience;
    const { world, observer } = this;
    await this.converge(patience);
    await this.#expect("goes silent", () =>
      eventually(() => assertSilent(world, silenceMs), { timeoutMs: convergeMs }),
    );
    for (const [name, replica] of Object.entries(world.replicas)) {
      const log = replica.log();
      observer.scan(`the log of ${name}`, log);
      const [bug] = /"type":"(Type|Range|Reference)Error".{0,500}/.exec(log) ?? [];
      if (bug) observer.report("nothing crashes", `${name} has logged a bug: ${bug}`);
    }
    observer.scan("S3", Buffer.concat([...world.aws.objects.values()]).toString());
    await this.user.tidy();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#scraping);
    this.observer[Symbol.dispose]();
    await this.#dashboard?.[Symbol.asyncDispose]();
    await this.world[Symbol.asyncDispose]();
  }

  async #take(step: Step): Promise<void> {
    const outcome = await this.#expect("converges", () => step.run(this), step);
    if (!step.isFault) {
      this.edits++;
      return;
    }
    const { injected = 0, hit = 0 } = this.tally.get(step.kind) ?? {};
    this.tally.set(step.kind, { injected: injected + 1, hit: hit + Number(outcome !== false) });
  }

  async #expect(invariant: Invariant, check: () => Promise<unknown>, step?: Step) {
    return check().catch((error: unknown) => {
      const during = step ? `${step.kind} (${step.detail}) did not end: ` : "";
      this.observer.report(invariant, during + messageOf(error));
      return false;
    });
  }

  async #scrape(): Promise<void> {
    for (const [name, replica] of Object.entries(this.world.replicas)) {
      const lastWords = await replica.revive();
      if (lastWords) this.observer.report("nothing crashes", `${name} has ended: ${lastWords}`);
      this.observer.scan(`the metrics of ${name}`, await replica.metrics());
    }
    await this.#dashboard
      ?.browse()
      .catch((error: unknown) =>
        this.observer.report("nothing crashes", `the dashboard does not answer: ${String(error)}`),
      );
  }
}
