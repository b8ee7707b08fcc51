import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/keelson.ts"],
  format: "esm",
  target: "node22",
  removeNodeProtocol: false,
  clean: true,
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    options.conditions = ["keelson-source"];
  },
});
