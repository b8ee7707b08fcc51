export type Tone = "good" | "busy" | "idle" | "warn" | "bad" | "off";

const TONES: Record<string, Tone> = {
  Ready: "good",
  Complete: "good",
  Succeeded: "good",
  Available: "good",
  Healthy: "good",
  Live: "good",
  Updating: "busy",
  Soaking: "busy",
  Progressing: "busy",
  Joining: "busy",
  Paused: "warn",
  RollingBack: "warn",
  Undone: "warn",
  Drifted: "warn",
  Differs: "warn",
  Failed: "bad",
  Halted: "bad",
  RolledBack: "bad",
  NotReady: "bad",
  Disconnected: "bad",
  Offline: "off",
  Removing: "off",
  Leaving: "off",
};

export const toneOf = (state: string): Tone => TONES[state] ?? "idle";

/** A state in words, with a colour and a shape that say the same. */
export function Badge({ state, text }: { state: string; text?: string }) {
  const words = state.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return <span class={`badge ${toneOf(state)}`}>{text ?? words}</span>;
}
