/** Whether a placed object is available. Messages hold no counts, so status is written seldom. */
export interface Verdict {
  readonly state: "available" | "untracked" | "waiting" | "failed";
  readonly message: string;
  /** When time alone will change the verdict. */
  readonly untilMs?: number;
}

export const AVAILABLE: Verdict = { state: "available", message: "The object is available" };

export const waiting = (message: string): Verdict => ({ state: "waiting", message });

export const failed = (message: string): Verdict => ({ state: "failed", message });

export const untracked = (message: string): Verdict => ({ state: "untracked", message });

export const UNOBSERVED = waiting("Its controller has not yet seen this generation");
