/** Where a node needs its role's key, if its config was sealed with a local key. */
export const LOCAL_KEY_PATH = "/etc/keelson/local.key";

export const SETTINGS_PATH = "/etc/keelson/node.json";
export const SEALED_PATH = "/etc/keelson/secrets.enc";
export const ENVELOPE_PATH = "/etc/keelson/envelope.json";
export const FINGERPRINT_PATH = "/etc/keelson/fingerprint";
export const KUBEADM_PATH = "/etc/keelson/kubeadm.json";
export const CNI_PATH = "/etc/keelson/aws-cni.json";
export const MASTER_PATH = "/etc/keelson/master.json";
export const SCRIPTS_PATH = "/opt/keelson";
export const STATE_PATH = "/var/lib/keelson";
// kubeadm mounts this folder into the API server.
export const PKI_PATH = "/etc/kubernetes/pki";
export const ENCRYPTION_PATH = `${PKI_PATH}/encryption.json`;
export const ETCD_DEVICE = "/dev/xvdh";
