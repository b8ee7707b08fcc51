import { replaceStrategy, resultOf, type Strategy } from "@keelson/apply";
import {
  fieldAt,
  findCondition,
  resource,
  type JsonObject,
  type KubeObject,
  type Resource,
  type StringMap,
} from "@keelson/types";
import type { PodSpec } from "@keelson/types/builtin";
import { asServiceName } from "../names.ts";
import type { CRDRegistration } from "../registration/resource.ts";
import type { ChildKind } from "./children.ts";
import { defineFormFactor, type FormFactorReconciler } from "./form-factor.ts";
import { podFieldsWrittenByScoby } from "./scoby-fields.ts";

type KnativeService = KubeObject & {
  readonly spec: {
    readonly template: {
      readonly metadata?: { readonly annotations?: StringMap };
      readonly spec: PodSpec;
    };
  };
  readonly status?: {
    readonly address?: { readonly url?: string };
    readonly conditions?: readonly { type: string; status: string }[];
  };
};

const KnativeService: Resource<KnativeService> = resource({
  apiVersion: "serving.knative.dev/v1",
  kind: "Service",
});

const VISIBILITY = "networking.knative.dev/visibility";
const MIN_SCALE = "autoscaling.knative.dev/min-scale";
const MAX_SCALE = "autoscaling.knative.dev/max-scale";
const SCALE_ANNOTATION = /^autoscaling\.knative\.dev\/(min|max)(-s|S)cale$/;

/**
 * Knative's CRD has `containers` replaced whole, yet its webhook adds defaults to each one. Merging
 * them one by one keeps those defaults from looking like drift.
 */
const mergeContainers: Strategy = {
  ...replaceStrategy,
  mergeList(containers, dispatch) {
    const items = [...containers.items.local.keys()].map((position) => containers.item(position));
    const nameOf = (container: unknown) => fieldAt(container, ["name"]);
    if (items.some(({ local, remote }) => nameOf(local) !== nameOf(remote))) {
      return replaceStrategy.mergeList(containers, dispatch);
    }
    return resultOf(
      items.map(dispatch).flatMap((result) => ("value" in result ? [result.value] : [])),
    );
  },
};

export const knativeServiceKind: ChildKind<KnativeService> = {
  resource: KnativeService,
  strategy: ({ name, parent }) =>
    name === "containers" && parent?.name === "spec" ? mergeContainers : undefined,
  adoptedFields({ metadata, spec: { template } }): JsonObject {
    const annotations = Object.entries(template.metadata?.annotations ?? {}).filter(([key]) =>
      SCALE_ANNOTATION.test(key),
    );
    return {
      metadata: { labels: { [VISIBILITY]: metadata.labels?.[VISIBILITY] } },
      spec: {
        template: {
          metadata: annotations[0] && { annotations: Object.fromEntries(annotations) },
          spec: podFieldsWrittenByScoby(template.spec),
        },
      },
    };
  },
};

/** A Knative Service. */
export function knativeFormFactor(registration: CRDRegistration): FormFactorReconciler {
  const { minScale, maxScale, visibility } =
    registration.spec.workload.formFactor?.knativeService ?? {};
  const annotations = {
    ...(minScale !== undefined && { [MIN_SCALE]: String(minScale) }),
    ...(maxScale !== undefined && { [MAX_SCALE]: String(maxScale) }),
  };
  const revision = (minScale ?? maxScale) === undefined ? {} : { metadata: { annotations } };

  return defineFormFactor({
    name: "ksvc",
    kinds: { ksvc: knativeServiceKind },
    conditions: ["KnativeServiceReady"],

    render(object) {
      const metadata = object.childMetadata(asServiceName);
      const labels = { ...metadata.labels, ...(visibility && { [VISIBILITY]: visibility }) };
      const template = { ...revision, spec: object.podSpec() };
      return { ksvc: { metadata: { ...metadata, labels }, spec: { template } } };
    },

    observe(object, { ksvc }) {
      const status = object.getStatusManager();
      status.copyCondition("KnativeServiceReady", findCondition(ksvc, "Ready"), {
        true: "KNSERVICEOK",
        unknown: "KNSERVICEUNKOWN", // Scoby's spelling, which scripts may match
      });
      status.setAddressURL(ksvc?.status?.address?.url);
    },
  });
}
