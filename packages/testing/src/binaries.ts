import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of a program: in `assets`, else in `KUBEBUILDER_ASSETS`, else on `PATH`. */
export function findBinary(name: string, assets?: string): string {
  const { KUBEBUILDER_ASSETS, PATH = "" } = process.env;
  const found = [assets, KUBEBUILDER_ASSETS, ...PATH.split(delimiter)]
    .flatMap((folder) => (folder ? [resolve(folder, name)] : []))
    .find(isExecutable);
  if (found) return found;
  const remedy =
    name === "kube-controller-manager"
      ? "Garbage collection and simulated nodes need it: install conda-forge's kubernetes-server"
      : "Install conda-forge's kubernetes-server, kubernetes-client and etcd, or pass `assets: await downloadEnvtest()`";
  throw new Error(`${name} is neither in KUBEBUILDER_ASSETS nor on PATH. ${remedy}.`);
}
