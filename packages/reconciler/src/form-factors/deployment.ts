import { fieldAt, findCondition, type ManagedFieldsEntry } from "@keelson/types";
import { Deployment, Service } from "@keelson/types/builtin";
import { asServiceName } from "../names.ts";
import type { CRDRegistration } from "../registration/resource.ts";
import { serviceUrl } from "../render/address.ts";
import type { RenderSettings } from "../render/settings.ts";
import { FIELD_MANAGER, type ChildKind } from "./children.ts";
import { defineFormFactor, type FormFactorReconciler } from "./form-factor.ts";
import { podFieldsWrittenByScoby } from "./scoby-fields.ts";

// Whoever owns the selector created the Deployment: Scoby's replicas are not an autoscaler's.
const isScaler = ({ manager, fieldsV1 }: ManagedFieldsEntry) =>
  manager !== FIELD_MANAGER &&
  fieldAt(fieldsV1, ["f:spec", "f:replicas"]) !== undefined &&
  fieldAt(fieldsV1, ["f:spec", "f:selector"]) === undefined;

export const deploymentKind: ChildKind<Deployment> = {
  resource: Deployment,
  source: {
    managedFields: true,
    transform: (deployment) => ({
      ...deployment,
      metadata: {
        ...deployment.metadata,
        managedFields: deployment.metadata.managedFields?.filter(isScaler),
      },
    }),
  },
  adoptedFields: (live) => ({
    spec: { template: { spec: podFieldsWrittenByScoby(live.spec?.template.spec) } },
  }),
  yieldedFields: (live) => (live.metadata.managedFields?.some(isScaler) ? ["replicas"] : []),
};

export const serviceKind: ChildKind<Service> = {
  resource: Service,
  adoptedFields: ({ spec }) => ({
    spec: { ports: spec?.ports?.filter(({ name }) => !name).map(({ port }) => ({ port })) },
  }),
};

// `Available` stays True while old Pods serve, even if the new ones never start.
function isRollingOut({ metadata: { generation = 1 }, status }: Deployment): boolean {
  const { observedGeneration = generation, replicas = 0, updatedReplicas = 0 } = status ?? {};
  return generation > 1 && (observedGeneration < generation || replicas > updatedReplicas);
}

/** A Deployment, with a Service if the registration asks for one. */
export function deploymentFormFactor(
  registration: CRDRegistration,
  { clusterDomain }: Pick<RenderSettings, "clusterDomain">,
): FormFactorReconciler {
  const { replicas = 1, service: port } = registration.spec.workload.formFactor?.deployment ?? {};
  return defineFormFactor({
    name: "deployment",
    kinds: { deployment: deploymentKind, service: serviceKind },
    conditions: port ? ["DeploymentReady", "ServiceReady"] : ["DeploymentReady"],

    render(object) {
      const labels = object.selectorLabels();
      const template = { metadata: { labels }, spec: object.podSpec() };
      return {
        deployment: {
          metadata: object.childMetadata(),
          spec: { replicas, selector: { matchLabels: labels }, template },
        },
        service: port && {
          metadata: object.childMetadata(asServiceName),
          spec: { selector: labels, ports: [port] },
        },
      };
    },

    observe(object, { deployment, service }) {
      const status = object.getStatusManager();
      status.copyCondition("DeploymentReady", findCondition(deployment, "Available"), {
        unknown: "DeploymentUnknown",
      });
      status.setReconciling(deployment !== undefined && isRollingOut(deployment));
      if (port) {
        const exists = service && { status: "True", reason: "ServiceExist" };
        status.copyCondition("ServiceReady", exists, { unknown: "UNKNOWN" });
      }

      const address = object.childMetadata(asServiceName);
      if (port && service) {
        status.setAddressURL(serviceUrl(address, clusterDomain, service.spec?.ports?.[0]?.port));
      } else if (status.getAddressURL()?.startsWith(serviceUrl(address, ""))) {
        status.setAddressURL(undefined); // of a Service that is gone; any other is a hook's
      }
    },
  });
}
