export {
  parseDocuments,
  parseManifests,
  type ParseOptions,
  type SourcedManifest,
} from "./parse.ts";
export { readManifests, type ReadOptions } from "./read.ts";
export { ManifestError } from "./source.ts";
export { toYaml } from "./write.ts";
