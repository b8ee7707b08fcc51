export type { Fragment } from "./api/fragment.ts";
export { NodeCluster } from "./api/node-cluster.ts";
export { NodePool } from "./api/node-pool.ts";
export type { CloudConfig } from "./cloud-config.ts";
export type * from "./config.ts";
export { InvalidInputError, NotReadyError } from "./errors.ts";
export { userDataFor, type NodeContents } from "./ignition.ts";
export { describeChanges, describeContents, openConfig } from "./inspect.ts";
export { checkKeys, generateKeys, searchersFor, type ClusterKeys } from "./keys.ts";
export { TCCPNExtension, TCNPExtension, type Extension } from "./node/extensions.ts";
export { LOCAL_KEY_PATH } from "./node/paths.ts";
export { folderStore, readSavedText } from "./offline/files.ts";
export { clientOver } from "./offline/objects.ts";
export {
  diffFolder,
  openRendered,
  renderToFolder,
  type FolderOptions,
  type RenderedFile,
} from "./offline/render.ts";
export type { PlannedConfig } from "./plan.ts";
export { localEncrypter } from "./seal.ts";
export type { ConfigStore, StoredConfig } from "./store.ts";
export { TCCPN, type TCCPNConfig } from "./tccpn.ts";
export { TCNP, type TCNPConfig } from "./tcnp.ts";
export type { MasterTemplateData, TemplateData } from "./template-data.ts";
