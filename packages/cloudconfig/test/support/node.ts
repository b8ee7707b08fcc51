import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { dirname, join } from "node:path";
import { Sandbox, SYSTEM_PATH } from "./sandbox.ts";

/** On each node's own loopback: a simulated metadata service and file server, and moto. */
export const FILES_URL = "http://127.0.0.1:8169";
export const AWS_URL = "http://127.0.0.1:8500";
export const SYSEXT = "stands in for the Kubernetes system extension\n";

const TOKEN = "metadata-token";

// What Flatcar and the system extension would bring. The programs only note how they were called.
const RECORDER = '#!/bin/sh\necho "$(basename "$0") $*" >>/calls\n';
const SERVICE = "[Service]\nExecStart=/usr/bin/true\n";
const SEED = {
  "etc/passwd": "root:x:0:0::/root:/bin/bash\n",
  "etc/group": "root:x:0:\nsudo:x:27:\n",
  "etc/shadow": "root:*:1::::::\n",
  "etc/gshadow": "root:*::\nsudo:*::\n",
  "etc/selinux/config": "SELINUXTYPE=mcs\n",
  "etc/machine-id": "0123456789abcdef0123456789abcdef\n",
  "run/systemd/system/kubelet.service": SERVICE,
  "run/systemd/system/containerd.service": SERVICE,
  "dev/null": "",
  "dev/urandom": "",
};

export interface NodeOptions {
  readonly folder: string;
  readonly tools: { ignition: string; kubernetes: string; etcd: string };
  readonly motoPort: number;
  /** By path under `meta-data/`. */
  readonly metadata: Record<string, string>;
}

/** A simulated machine: real Ignition output in a scratch root, over this system's `/usr`. */
export class SimulatedNode implements AsyncDisposable {
  readonly sandbox: Sandbox;
  readonly root: string;
  readonly options: NodeOptions;
  #config = "";

  private constructor(sandbox: Sandbox, options: NodeOptions) {
    this.sandbox = sandbox;
    this.options = options;
    this.root = join(options.folder, "root");
    for (const [path, text] of Object.entries(SEED)) this.write(path, text);
  }

  static async start(options: NodeOptions): Promise<SimulatedNode> {
    const node = new SimulatedNode(await Sandbox.start(), options);
    const files = createServer(({ method, url = "", headers }, response) => {
      const item = options.metadata[url.replace("/latest/meta-data/", "")];
      if (url === "/config") response.end(node.#config);
      else if (url === "/sysext") response.end(SYSEXT);
      else if (method === "PUT" && url === "/latest/api/token") response.end(TOKEN);
      else if (headers["x-aws-ec2-metadata-token"] !== TOKEN) response.writeHead(401).end();
      else response.writeHead(item ? 200 : 404).end(item);
    });
    const aws = createTcpServer((socket) => {
      const moto = connect(options.motoPort, "127.0.0.1").on("error", () => socket.destroy());
      socket
        .on("error", () => moto.destroy())
        .pipe(moto)
        .pipe(socket);
    });
    await node.sandbox.serve(files, Number(new URL(FILES_URL).port));
    await node.sandbox.serve(aws, Number(new URL(AWS_URL).port));
    return node;
  }

  write(path: string, data: string | Uint8Array, mode = 0o644): void {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, data, { mode });
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** Runs Ignition on the user data, whose S3 URL is swapped for a loopback one that serves `config`. */
  async ignite(userData: string, config: string): Promise<void> {
    const { folder, tools } = this.options;
    this.#config = config;
    writeFileSync(
      join(folder, "stub.ign"),
      userData.replace(/(s3|file):\/\/[^"]+/, `${FILES_URL}/config`),
    );
    writeFileSync(join(folder, "setfiles"), "#!/bin/sh\ncat >/dev/null\n", { mode: 0o755 });
    for (const stage of ["fetch", "files"]) {
      await this.sandbox.exec(
        "env",
        `PATH=${folder}:${SYSTEM_PATH}`,
        `IGNITION_CONFIG_FILE=${folder}/stub.ign`,
        join(tools.ignition, "ignition"),
        ...`-platform file -stage ${stage} -log-to-stdout`.split(" "),
        `-root=${this.root}`,
        ...["config-cache", "state-file", "neednet"].map((flag) => `-${flag}=${folder}/${flag}`),
      );
    }
    await this.#mountSystem();
  }

  /** Lays the Kubernetes programs over a read-only `/usr`, as a system extension does. */
  async #mountSystem(): Promise<void> {
    const { folder, tools } = this.options;
    const bin = join(folder, "extension/bin");
    mkdirSync(bin, { recursive: true });
    for (const name of ["systemctl", "networkctl", "containerd", "ctr"]) {
      writeFileSync(join(bin, name), RECORDER, { mode: 0o755 });
    }
    for (const name of [
      "kubeadm",
      "kubelet",
      "kubectl",
      "kube-apiserver",
      "kube-controller-manager",
    ]) {
      symlinkSync(`/kubernetes/${name}`, join(bin, name));
    }
    symlinkSync("/etcd", join(bin, "etcd"));
    this.write("etcd", "");
    const script = `cd "$0"
      mkdir -p usr proc tmp kubernetes etc/alternatives
      for name in bin sbin lib lib64; do ln -s usr/$name $name; done
      mount -t overlay overlay -o "lowerdir=$1:/usr" usr
      mount --bind -o ro "$2" kubernetes
      mount --bind -o ro "$3" etcd
      for path in proc etc/alternatives; do mount --bind -o ro /$path $path; done
      for path in dev/null dev/urandom; do mount --bind /$path $path; done`;
    const sources = [dirname(bin), tools.kubernetes, realpathSync(tools.etcd)];
    await this.sandbox.exec("bash", "-ec", script, this.root, ...sources);
  }

  exec(...command: string[]): Promise<string> {
    return this.sandbox.exec("chroot", this.root, ...command);
  }

  background(...command: string[]): () => string {
    return this.sandbox.background("chroot", this.root, ...command);
  }

  /** Runs one of the node's own scripts once. */
  step(name: string): Promise<string> {
    return this.exec(`/opt/keelson/${name}`);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.sandbox[Symbol.asyncDispose]();
  }
}
