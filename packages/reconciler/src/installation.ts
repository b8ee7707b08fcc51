import { existsSync, readFileSync } from "node:fs";
import type { FormFactorReconciler } from "./form-factors/form-factor.ts";
import type { HookReconciler } from "./hooks/hook.ts";
import type { CRDRegistration } from "./registration/resource.ts";
import type { ObjectRenderer } from "./render/renderer.ts";
import type { RenderSettings } from "./render/settings.ts";

/** Your own parts, written in TypeScript. */
export interface Extensions {
  /** A registration picks one by name with the annotation `keelson.dev/form-factor`. */
  readonly formFactors?: readonly FormFactorReconciler[];
  /** A registration picks one by name with the annotation `keelson.dev/hook`. */
  readonly hooks?: Readonly<Record<string, HookReconciler>>;
  /** Wraps or replaces the renderer of each registration. */
  readonly renderer?: (standard: ObjectRenderer, registration: CRDRegistration) => ObjectRenderer;
}

/** How workloads are served. */
export interface Installation extends RenderSettings, Extensions {
  /** The namespaces whose instances are served, or none for all. */
  readonly namespaces: readonly string[];
}

/** What the controllers and the previews take. */
export type WorkloadOptions = Partial<Installation>;

/** The cluster's domain among the search domains of a pod's `resolv.conf`. */
export function domainFromResolvConf(text: string): string | undefined {
  // As for the resolver, the last such line counts. Its first entry may be a namespace called svc.
  const line = text.split("\n").findLast((each) => /^search\s/.test(each));
  return /^[^#;]*\ssvc\.([\w-]+(?:\.[\w-]+)*)\.?(?:\s|$)/.exec(line ?? "")?.[1];
}

const RESOLV_CONF = "/etc/resolv.conf";

/** Fills in what was left out or empty. */
export function withDefaults(options: WorkloadOptions): Installation {
  return {
    ...options,
    namespaces: options.namespaces ?? [],
    controllerNamespace: options.controllerNamespace || "keelson-system",
    clusterDomain:
      options.clusterDomain ||
      (existsSync(RESOLV_CONF) && domainFromResolvConf(readFileSync(RESOLV_CONF, "utf8"))) ||
      "cluster.local",
    allowCrossNamespaceRefs: options.allowCrossNamespaceRefs ?? false,
  };
}
