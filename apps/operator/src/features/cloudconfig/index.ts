import type { Feature } from "../../feature.ts";

export const cloudconfig: Feature = {};
