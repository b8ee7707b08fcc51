import { stringify as toToml } from "smol-toml";
import type { NodeImages } from "../config.ts";
import { jsonText, textFile, type File, type NodeContents, type User } from "../ignition.ts";
import type { Settings } from "../settings.ts";
import { library, networkSetup, prepare, runStep, unseal } from "./scripts.ts";
import { dropIn, requires, step, unitOf } from "./steps.ts";

const REGISTRY_HOSTS = "/etc/containerd/certs.d";

function containerdFiles({ pauseImage, pullProgressDeadline, registryMirrors }: Settings): File[] {
  const runc = { runtime_type: "io.containerd.runc.v2", options: { SystemdCgroup: true } };
  const cri = {
    sandbox_image: pauseImage,
    image_pull_progress_timeout: pullProgressDeadline,
    registry: { config_path: REGISTRY_HOSTS },
    containerd: { default_runtime_name: "runc", runtimes: { runc } },
  };
  const config = { version: 2, oom_score: -999, plugins: { "io.containerd.grpc.v1.cri": cri } };
  const files = [textFile("/etc/containerd/config.toml", toToml(config))];
  if (registryMirrors.length === 0) return files;

  const mirrors = registryMirrors.map((url) => [url, { capabilities: ["pull", "resolve"] }]);
  const hosts = {
    server: "https://registry-1.docker.io",
    host: Object.fromEntries(mirrors) as object,
  };
  return [...files, textFile(`${REGISTRY_HOSTS}/docker.io/hosts.toml`, toToml(hosts))];
}

function sshAuthorityFiles(publicKey: string | undefined): File[] {
  if (!publicKey) return [];
  const path = "/etc/ssh/keelson-user-ca.pub";
  return [
    textFile(path, `${publicKey}\n`),
    textFile("/etc/ssh/sshd_config.d/20-keelson.conf", `TrustedUserCAKeys ${path}\n`),
  ];
}

function sshUser({ name, publicKey }: Settings["sshUsers"][number]): User {
  // Flatcar's own user can already use sudo, and naming groups would replace its others.
  return { name, groups: name === "core" ? [] : ["sudo"], sshAuthorizedKeys: [publicKey] };
}

function dockerhubLogin(token: string) {
  const auths = { "https://index.docker.io/v1/": { auth: Buffer.from(token).toString("base64") } };
  return { path: "/var/lib/kubelet/config.json", text: jsonText({ auths }) };
}

/** What every node has, whatever its role: Kubernetes, containerd, logins and the first steps. */
export function hostContents(settings: Settings, images: NodeImages): NodeContents {
  const { url, sha256 } = images.sysext;
  const sysext = `/opt/extensions/kubernetes/kubernetes-${images.kubernetesVersion}.raw`;
  const setup = settings.networkSetupImage ? [networkSetup] : [];
  const files = [
    {
      path: sysext,
      mode: 0o644,
      contents: { source: url, verification: { hash: `sha256-${sha256}` } },
    },
    textFile("/etc/docker/daemon.json", jsonText({ bip: settings.dockerBridgeCIDR })),
    textFile("/etc/modules-load.d/keelson.conf", "br_netfilter\noverlay\n"),
    textFile("/etc/sysctl.d/60-keelson.conf", "net.ipv4.ip_forward = 1\n"),
    ...containerdFiles(settings),
    ...sshAuthorityFiles(settings.sshAuthority),
    library,
    runStep,
    unseal,
    prepare,
    ...setup,
  ];
  const units = [
    step(unseal, "Unseal this node's secrets"),
    step(prepare, "Complete the kubeadm config", [unitOf(unseal)]),
    ...setup.map((script) => step(script, "Set up the network", ["containerd.service"])),
    dropIn(
      "containerd.service",
      "[Service]\nExecStart=\nExecStart=/usr/bin/containerd --config /etc/containerd/config.toml\n",
    ),
    // The system extension starts the kubelet at once unless something holds it back.
    dropIn(
      "kubelet.service",
      `[Unit]\n${requires(["containerd.service", ...[prepare, ...setup].map(unitOf)])}`,
    ),
    // It would reboot nodes without draining them.
    { name: "locksmithd.service", mask: true },
  ];
  const links = [{ path: "/etc/extensions/kubernetes.raw", target: sysext, overwrite: true }];
  return {
    sections: {
      storage: { files, links },
      systemd: { units },
      passwd: { users: settings.sshUsers.map(sshUser) },
    },
    secrets: settings.dockerhubToken ? [dockerhubLogin(settings.dockerhubToken)] : [],
  };
}
