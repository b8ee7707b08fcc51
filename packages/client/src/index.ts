export type * from "./api.ts";
export { toKubeconfig, type Connection, type KubeContext } from "./config/context.ts";
export { loadKubeconfig, type KubeconfigOptions } from "./config/kubeconfig.ts";
export { connect, connectWith, resolveConnection, type ConnectOptions } from "./connect.ts";
export * from "./errors.ts";
export { parseWatchLine } from "./replies.ts";
export type { TransportOptions } from "./transport/transport.ts";
