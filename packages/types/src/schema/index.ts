export * from "./define-resource.ts";
export * from "./fields.ts";
export { SchemaError } from "./structural.ts";
// The same zod that reads the schemas, so that users need no dependency of their own.
export * as z from "zod";
