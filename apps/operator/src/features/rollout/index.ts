import type { Feature } from "../../feature.ts";

export const rollout: Feature = {};
