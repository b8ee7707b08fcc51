import { z } from "@keelson/types/schema";
import { matching } from "./fields.ts";

/** A command-line argument as kubeadm lists it. */
export type Argument = { readonly name: string; readonly value: string };

export function parseArgument(text: string): Argument {
  const [name = "", ...value] = text.slice(2).split("=");
  return { name, value: value.length > 0 ? value.join("=") : "true" };
}

/** The arguments whose value is set, in order. */
export function argumentsOf(values: Record<string, string | undefined>): Argument[] {
  return Object.entries(values).flatMap(([name, value]) => (value ? [{ name, value }] : []));
}

const words = (text: string) => new Set(text.split(/\s+/));

const MANAGED_API_SERVER = words(`advertise-address api-audiences authorization-config
  authorization-mode bind-address client-ca-file enable-bootstrap-token-auth
  encryption-provider-config etcd-cafile etcd-certfile etcd-keyfile etcd-servers
  kubelet-client-certificate kubelet-client-key oidc-client-id oidc-groups-claim oidc-issuer-url
  oidc-username-claim proxy-client-cert-file proxy-client-key-file requestheader-allowed-names
  requestheader-client-ca-file requestheader-extra-headers-prefix requestheader-group-headers
  requestheader-username-headers secure-port service-account-issuer service-account-key-file
  service-account-signing-key-file service-cluster-ip-range tls-cert-file tls-private-key-file`);

const MANAGED_KUBELET = words(`bootstrap-kubeconfig cgroup-driver client-ca-file cloud-provider
  cluster-dns cluster-domain config container-runtime-endpoint hostname-override
  image-pull-progress-deadline kubeconfig max-pods node-ip node-labels pod-infra-container-image
  pod-manifest-path provider-id register-with-taints root-dir`);

function argumentList(argument: z.ZodString, managed: Set<string>) {
  const checked = argument.superRefine((text, context) => {
    const { name, value } = parseArgument(text);
    if (managed.has(name)) context.addIssue(`--${name} is managed by Keelson`);
    // The value replaces kubeadm's, and without this plugin a worker can act as any node.
    if (name === "enable-admission-plugins" && !value.split(",").includes("NodeRestriction")) {
      context.addIssue(`--${name} must keep NodeRestriction`);
    }
  });
  return z.array(checked).max(200);
}

const FLAG = "--[a-z][-a-z0-9]*";

export const apiServerArguments = argumentList(
  matching(`${FLAG}(=[^\\x00-\\x1f\\x7f]*)?`, "--name=value on one line", 4096),
  MANAGED_API_SERVER,
);

// kubeadm writes these unquoted into an environment file, which systemd splits into words.
export const kubeletArguments = argumentList(
  matching(
    `${FLAG}(=[-A-Za-z0-9_.,:;/=<>%*+@~]*)?`,
    "--name=value without spaces, quotes, backslashes or $",
    4096,
  ),
  MANAGED_KUBELET,
);
