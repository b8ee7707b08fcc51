import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { eventually, type ControlPlane } from "@keelson/testing";
import type { Deployment } from "@keelson/types/builtin";
import { watchOver, type Daemon } from "../keelson.ts";
import { ROOT, scratch } from "../tools.ts";

const SECRETS = "/var/run/secrets/kubernetes.io";
const ENTER = `mount -t tmpfs tmpfs /var/run && mkdir -p ${SECRETS} && cp -r "$1" ${SECRETS}
mkdir "$HOME" && mount -t tmpfs -o ro tmpfs "$HOME"
exec unshare --map-user="$2" --map-group="$2" "\${@:3}"`;

/** Lays out the Dockerfile's last stage in a folder, and gives the path of its entry point. */
function unpackImage(binary: string, root: string): string {
  const dockerfile = readFileSync(join(ROOT, "apps/operator/Dockerfile"), "utf8");
  const [, copy = ""] = /^COPY --from=build \S+\/dist\/keelson\.js (\S+)$/m.exec(dockerfile) ?? [];
  const [entryPoint] = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(dockerfile)?.[1] ?? "");
  cpSync(binary, join(root, copy));
  chmodSync(join(root, copy), 0o755);
  return join(root, entryPoint);
}

/**
 * Simulates one of a Deployment's Pods: the image's entry point with the Deployment's arguments and
 * user id, in a mount namespace where the ServiceAccount's token is the only credential.
 */
export async function startPod(
  plane: ControlPlane,
  { metadata, spec }: Deployment,
  binary: string,
) {
  const { serviceAccountName: name = "", securityContext, containers } = spec!.template.spec!;
  const { namespace = "" } = metadata;
  const { server, ca, token } = await plane.connectionFor({ name, namespace });
  const root = scratch();
  const account = join(root, "serviceaccount");
  mkdirSync(account);
  for (const [file, text] of Object.entries({ "ca.crt": ca, token, namespace }))
    writeFileSync(join(account, file), text ?? "");

  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: "/var/run/home", // read-only, as in the Pod
    KUBERNETES_SERVICE_HOST: new URL(server).hostname,
    KUBERNETES_SERVICE_PORT: new URL(server).port,
    KEELSON_METRICS_BIND_ADDRESS: "127.0.0.1:0",
    KEELSON_HEALTH_PROBE_BIND_ADDRESS: "127.0.0.1:0",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  const command = [unpackImage(binary, root), ...(containers[0]?.args ?? [])];
  const enter = [
    "bash",
    "--norc",
    "-ec",
    ENTER,
    "pod",
    account,
    String(securityContext?.runAsUser),
  ];
  const daemon = watchOver("unshare", ["-rm", ...enter, ...command], env);
  return { ...daemon, get: (port: "metrics" | "probes", path: string) => get(daemon, port, path) };
}

async function get(daemon: Daemon, port: string, path: string): Promise<string> {
  let started = "";
  await eventually(() => {
    started = /^.*"msg":"started".*$/m.exec(daemon.log())?.[0] ?? "";
    if (!started) throw new Error(`the Pod has not started:\n${daemon.log()}`);
  });
  return (await fetch(JSON.parse(started)[port] + path)).text();
}
