/**
 * Runs the first chunk, and unpacks the others as they are imported. Its text is the start of the
 * `keelson` file, so it refers to nothing outside itself. That text is valid as a script and as a
 * module, so the file runs under any name, and inside a native executable.
 */
export function launch(chunks: readonly (readonly [name: string, packed: string])[]): void {
  const { createRequire, enableCompileCache, registerHooks } =
    process.getBuiltinModule("node:module");
  const { brotliDecompressSync } = process.getBuiltinModule("node:zlib");
  const { HOME, XDG_CACHE_HOME = HOME && `${HOME}/.cache` } = process.env;
  // Not Node's default folder, which is in a place that all users can write to.
  if (XDG_CACHE_HOME) enableCompileCache(`${XDG_CACHE_HOME}/keelson/compiled`);

  // Without the hashes in their names, chunks replace an older build's in the compile cache.
  const modules = chunks.map(([name, packed], index) => ({
    specifier: `./${name}`,
    url: `file:///keelson/${index}-${name.replace(/-\w{8}\.js$/, ".js")}`,
    packed,
  }));
  registerHooks({
    resolve(specifier, context, next) {
      const url = modules.find((module) => module.specifier === specifier)?.url;
      return url ? { url, format: "module", shortCircuit: true } : next(specifier, context);
    },
    load(url, context, next) {
      const packed = modules.find((module) => module.url === url)?.packed;
      if (!packed) return next(url, context);
      const source = brotliDecompressSync(Buffer.from(packed, "base64"));
      return { source, format: "module", shortCircuit: true };
    },
  });
  createRequire(process.execPath)(modules[0]?.specifier ?? "");
}
