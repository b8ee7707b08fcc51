/** The right to reconcile one key, for one run. */
export interface Claim {
  /** Throws a `LeaseLostError` once the lease behind the claim has run out. */
  readonly assertHeld: () => void;
  /** Ends the run, which a handover of its key waits for. */
  readonly release: () => void;
}

/** Decides which replica reconciles what. */
export interface Coordinator {
  claim(replicas: "leader" | "all" | "sharded", shardKey: () => string): Claim | undefined;
  /** Throws unless this replica holds any lease at all. */
  readonly assertActive: () => void;
  start(): Promise<void>;
  stop(): Promise<void>;
}

const unconditional: Claim = { assertHeld() {}, release() {} };

/** For a manager without leader election, which takes itself to be the only replica. */
export const soleReplica: Coordinator = {
  claim: () => unconditional,
  assertActive() {},
  async start() {},
  async stop() {},
};
