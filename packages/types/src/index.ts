export * from "./conditions.ts";
export * from "./crd.ts";
export * from "./errors.ts";
export * from "./json.ts";
export * from "./object.ts";
export * from "./quantity.ts";
export * from "./resource.ts";
export * from "./selectors.ts";
