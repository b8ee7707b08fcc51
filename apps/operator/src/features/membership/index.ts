import type { Feature } from "../../feature.ts";

export const membership: Feature = {};
