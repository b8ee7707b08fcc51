/** What rendering needs to know about the installation. */
export interface RenderSettings {
  /** Where `valueFromControllerConfigMap` reads. */
  readonly controllerNamespace: string;
  /** The cluster's DNS suffix. */
  readonly clusterDomain: string;
  /** Lets an instance's `ref` name an object in another namespace. */
  readonly allowCrossNamespaceRefs: boolean;
}
