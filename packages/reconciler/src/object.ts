import type { KubeObject, ObjectMeta, StringMap } from "@keelson/types";
import type { PodSpec } from "@keelson/types/builtin";
import { asLabelValue, asObjectName } from "./names.ts";
import type { CRDRegistration } from "./registration/resource.ts";
import { ObjectRender } from "./render/object-render.ts";
import type { StatusManager } from "./status/status-manager.ts";

/** The label that every child has, which keeps other objects out of the caches. */
export const WORKLOAD_LABEL = { "app.kubernetes.io/component": "workload" };

/** The label that names a child's instance. */
export const INSTANCE_LABEL = "app.kubernetes.io/instance";

/** The name of the one container. */
export const CONTAINER_NAME = "adapter";

/** An instance during one reconcile: what is stored, what it renders to, and its next status. */
export class WorkloadObject extends ObjectRender {
  readonly #instance: KubeObject;
  readonly #status: StatusManager;
  readonly registration: CRDRegistration;

  constructor(instance: KubeObject, registration: CRDRegistration, status: StatusManager) {
    super();
    this.#instance = instance;
    this.#status = status;
    this.registration = registration;
  }

  get metadata(): ObjectMeta {
    return this.#instance.metadata;
  }

  /** The instance as it is stored. */
  asKubeObject(): KubeObject {
    return this.#instance;
  }

  getStatusManager(): StatusManager {
    return this.#status;
  }

  /** The labels that tell this instance's pods from all others. */
  selectorLabels(): StringMap {
    return {
      "app.kubernetes.io/name": asLabelValue(this.registration.metadata.name),
      [INSTANCE_LABEL]: asLabelValue(this.metadata.name),
      ...WORKLOAD_LABEL,
    };
  }

  /** The name, namespace and labels of a child. `toName` makes the name valid for its kind. */
  childMetadata(toName: (name: string) => string = asObjectName): ObjectMeta {
    return {
      name: toName(`${this.registration.metadata.name}-${this.metadata.name}`),
      namespace: this.metadata.namespace,
      labels: {
        ...this.selectorLabels(),
        "app.kubernetes.io/part-of": "scoby-component",
        "app.kubernetes.io/managed-by": "scoby-controller",
      },
    };
  }

  /** A pod that runs the registration's image with what was rendered. */
  podSpec(): PodSpec {
    const container = {
      name: CONTAINER_NAME,
      image: this.registration.spec.workload.fromImage.repo,
      ...this.asContainerOptions(),
      terminationMessagePolicy: "FallbackToLogsOnError",
      securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true },
    };
    return { containers: [container], ...this.asPodOptions() };
  }
}
