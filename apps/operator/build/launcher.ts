/**
 * Runs the entry chunk, and unpacks the others as they are imported. Its text is the start of the
 * `keelson` file, so it refers to nothing outside itself. That text is valid as a script and as a
 * module, so the file runs under any name, and inside a native executable.
 */
export function launch(entry: string, chunks: Readonly<Record<string, string>>): void {
  const { createRequire, registerHooks } = process.getBuiltinModule("node:module");
  const { brotliDecompressSync } = process.getBuiltinModule("node:zlib");
  const folder = "file:///keelson/";
  registerHooks({
    resolve(specifier, context, next) {
      const isChunk = specifier.startsWith("./") && Object.hasOwn(chunks, specifier.slice(2));
      if (!isChunk) return next(specifier, context);
      return { url: new URL(specifier, folder).href, format: "module", shortCircuit: true };
    },
    load(url, context, next) {
      const packed = url.startsWith(folder) && chunks[url.slice(folder.length)];
      if (!packed) return next(url, context);
      const source = brotliDecompressSync(Buffer.from(packed, "base64"));
      return { source, format: "module", shortCircuit: true };
    },
  });
  createRequire(process.execPath)(`./${entry}`);
}
