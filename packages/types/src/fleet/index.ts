export * from "./keys.ts";
export * from "./membership.ts";
export * from "./placement.ts";
export * from "./revisions.ts";
export * from "./work.ts";
