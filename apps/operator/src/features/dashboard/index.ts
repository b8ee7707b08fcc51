import type { Feature } from "../../feature.ts";

export const dashboard: Feature = {};
