import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from "@keelson/types/builtin";
import type { AdmissionWebhook } from "./admission.ts";
import { clientConfig, type Webhook, type WebhookAddress } from "./webhook.ts";

const isAdmission = (webhook: Webhook): webhook is AdmissionWebhook =>
  webhook.review.kind === "AdmissionReview";

function entry({ path, resource, options }: AdmissionWebhook, address: WebhookAddress) {
  const { operations = ["CREATE", "UPDATE"], failurePolicy = "Fail" } = options;
  const { timeoutSeconds, namespaceSelector, objectSelector } = options;
  const label =
    path
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "root";
  return {
    name: `${label}.webhooks.keelson.dev`,
    clientConfig: clientConfig(address, path),
    admissionReviewVersions: ["v1"],
    sideEffects: "NoneOnDryRun",
    rules: [
      {
        operations,
        apiGroups: [resource.group],
        apiVersions: [resource.version],
        resources: [resource.plural],
      },
    ],
    failurePolicy,
    timeoutSeconds,
    namespaceSelector,
    objectSelector,
  };
}

/** The two objects, both called `name`, that make an API server call these admission webhooks. */
export function admissionConfigurations(
  name: string,
  webhooks: readonly Webhook[],
  address: WebhookAddress,
): { validating: ValidatingWebhookConfiguration; mutating: MutatingWebhookConfiguration } {
  const configuration = (
    { apiVersion, kind }: { apiVersion: string; kind: string },
    type: AdmissionWebhook["type"],
  ) => ({
    apiVersion,
    kind,
    metadata: { name },
    webhooks: webhooks
      .filter(isAdmission)
      .filter((webhook) => webhook.type === type)
      .map((webhook) => entry(webhook, address)),
  });
  return {
    validating: configuration(ValidatingWebhookConfiguration, "validate"),
    mutating: configuration(MutatingWebhookConfiguration, "mutate"),
  };
}
