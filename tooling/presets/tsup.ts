import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as {
  exports: Record<string, { "keelson-source": string }>;
};

/** Builds one ES module for each entry in the package's `exports`. `tsc` emits the declarations. */
export default defineConfig({
  entry: Object.fromEntries(
    Object.values(manifest.exports).map(({ "keelson-source": file }) => [
      file.slice("./src/".length, -".ts".length),
      file,
    ]),
  ),
  format: "esm",
  target: "node26",
  removeNodeProtocol: false,
  clean: true,
});
