import type { Feature } from "../../feature.ts";

export const workloads: Feature = {};
