import { existsSync, readFileSync } from "node:fs";

/** What rendering needs to know about the installation. */
export interface RenderSettings {
  /** Where `valueFromControllerConfigMap` reads. */
  readonly controllerNamespace: string;
  /** The cluster's DNS suffix. */
  readonly clusterDomain: string;
  /** Lets an instance's `ref` name an object in another namespace. */
  readonly allowCrossNamespaceRefs: boolean;
}

/** The cluster's domain among the search domains of a pod's `resolv.conf`. */
export function domainFromResolvConf(text: string): string | undefined {
  return /^search\s(?:.*?\s)??svc\.(\S+?)\.?(?:\s|$)/m.exec(text)?.[1];
}

const RESOLV_CONF = "/etc/resolv.conf";

/** Fills in what was left out or empty. */
export function withDefaults(settings: Partial<RenderSettings>): RenderSettings {
  return {
    controllerNamespace: settings.controllerNamespace || "keelson-system",
    clusterDomain:
      settings.clusterDomain ||
      (existsSync(RESOLV_CONF) && domainFromResolvConf(readFileSync(RESOLV_CONF, "utf8"))) ||
      "cluster.local",
    allowCrossNamespaceRefs: settings.allowCrossNamespaceRefs ?? false,
  };
}
