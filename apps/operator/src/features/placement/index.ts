import type { Feature } from "../../feature.ts";

export const placement: Feature = {};
