// Bundles the page into one module of text, so that the binary reads no file to serve it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: ["src/page/main.tsx", "src/page/style.css"],
  bundle: true,
  minify: true,
  format: "esm",
  outdir: "dist",
  write: false,
});
const assets = Object.fromEntries([
  ...outputFiles.map(({ path, text }) => [basename(path), text] as const),
  ...["index.html", "icon.svg"].map(
    (name) => [name, readFileSync(`src/page/${name}`, "utf8")] as const,
  ),
]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/assets.js", `export const assets = ${JSON.stringify(assets)};\n`);
