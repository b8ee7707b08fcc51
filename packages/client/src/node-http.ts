/** `node:http`. An `import` of it would also load undici, for the sake of its WebSocket export. */
export const http = process.getBuiltinModule("node:http");
