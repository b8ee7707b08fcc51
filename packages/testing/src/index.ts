export {
  createCertificateAuthority,
  type CertificateAuthority,
  type KeyPair,
} from "./certificates.ts";
export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from "./control-plane.ts";
export type { Installable } from "./install.ts";
export type { RequestCount } from "./request-counts.ts";
export type { RunningProgram } from "./sandbox.ts";
export { eventually, type WaitOptions } from "./wait.ts";
export type {
  Fault,
  InjectedFault,
  InjectOptions,
  ProxiedRequest,
  RequestFilter,
} from "./fault-proxy/faults.ts";
export { startFaultProxy, type FaultProxy } from "./fault-proxy/index.ts";
export { downloadEnvtest, type EnvtestOptions } from "./envtest.ts";
