import { defineConfig } from "tsup";
import { writeLicences } from "./build/licences.ts";
import { foldChunks } from "./build/single-file.ts";

const CHUNKS = "dist/chunks";

export default defineConfig({
  entry: ["src/keelson.ts"],
  outDir: CHUNKS,
  format: "esm",
  target: "node26",
  removeNodeProtocol: false,
  clean: true,
  metafile: true,
  // Names stay, for stack traces and profiles.
  minifyWhitespace: true,
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("module").createRequire(process.execPath);',
  },
  esbuildOptions(options) {
    options.conditions = ["keelson-source"];
  },
  async onSuccess() {
    writeLicences(`${CHUNKS}/metafile-esm.json`, "dist/third-party-licences.txt");
    foldChunks(CHUNKS, "keelson.js", "dist/keelson.js");
  },
});
