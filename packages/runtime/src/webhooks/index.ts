export {
  DeniedError,
  mutating,
  validating,
  type AdmissionOptions,
  type AdmissionRequest,
  type AdmissionWebhook,
} from "./admission.ts";
export type { ServingCertificate } from "./certificate.ts";
export { admissionConfigurations } from "./configuration.ts";
export { conversion, type ConversionWebhook, type Spoke } from "./conversion.ts";
export { webhookServer, type WebhookServer, type WebhookServerOptions } from "./server.ts";
export type { Webhook, WebhookAddress, WebhookContext } from "./webhook.ts";
