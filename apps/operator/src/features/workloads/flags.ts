import { InvalidArgumentError, Option } from "commander";

/** The flags that `keelson run` and `keelson render` share, so that both render alike. */
export interface WorkloadFlags {
  readonly controllerNamespace?: string;
  readonly workingNamespaces?: readonly string[];
  readonly clusterDomain?: string;
  readonly allowCrossNamespaceRefs?: boolean;
}

function parseNamespaces(text: string): string[] {
  const names = text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const invalid = names.find((name) => !/^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/.test(name));
  if (invalid) throw new InvalidArgumentError(`"${invalid}" is not the name of a namespace.`);
  return names;
}

export const workloadOptions = (): Option[] => [
  new Option(
    "--controller-namespace <name>",
    "where valueFromControllerConfigMap reads; by default the operator's namespace",
  ).env("SCOBY_NAMESPACE"),
  new Option(
    "--working-namespaces <names>",
    "serve instances in these namespaces only, separated by commas",
  )
    .env("WORKING_NAMESPACES")
    .argParser(parseNamespaces),
  new Option(
    "--cluster-domain <domain>",
    "the cluster's DNS suffix; by default that of resolv.conf, or else cluster.local",
  ).env("CLUSTER_DOMAIN"),
  new Option(
    "--allow-cross-namespace-refs",
    "let an instance resolve the address of an object in another namespace",
  ),
];

export function settingsFrom(flags: WorkloadFlags, operatorNamespace?: string) {
  return {
    controllerNamespace: flags.controllerNamespace || operatorNamespace,
    namespaces: flags.workingNamespaces,
    clusterDomain: flags.clusterDomain,
    allowCrossNamespaceRefs: flags.allowCrossNamespaceRefs,
  };
}
