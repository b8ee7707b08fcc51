import { defineConfig } from "tsup";
import { foldChunks } from "./build/single-file.ts";

const CHUNKS = "dist/chunks";

export default defineConfig({
  entry: ["src/keelson.ts"],
  outDir: CHUNKS,
  format: "esm",
  target: "node22",
  removeNodeProtocol: false,
  clean: true,
  // Names stay, for stack traces and profiles.
  minifyWhitespace: true,
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("module").createRequire(process.execPath);',
  },
  esbuildOptions(options) {
    options.conditions = ["keelson-source"];
  },
  onSuccess: async () => foldChunks(CHUNKS, "keelson.js", "dist/keelson.js"),
});
