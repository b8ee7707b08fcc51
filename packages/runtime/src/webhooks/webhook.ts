import type { JsonObject } from "@keelson/types";
import type { Logger } from "pino";

/** What a handler gets besides the request. */
export interface WebhookContext {
  /** Aborts when the API server stops waiting. */
  readonly signal: AbortSignal;
  readonly log: Logger;
}

/** Answers the reviews that are posted to one path. */
export interface Webhook {
  readonly path: string;
  /** The `apiVersion` and `kind` of its reviews. */
  readonly review: { readonly apiVersion: string; readonly kind: string };
  /** Whether a review's `request` has the objects that `respond` needs. */
  accepts(request: JsonObject): boolean;
  /** Turns a review's `request` into its `response`, but for the `uid`. */
  respond(request: JsonObject, context: WebhookContext): Promise<object>;
}

/** How the API server reaches a webhook server, and the PEM text of the CA that signed its certificate. */
export type WebhookAddress = { readonly ca?: string } & (
  | { readonly url: string }
  | {
      readonly service: {
        readonly name: string;
        readonly namespace: string;
        readonly port?: number;
      };
    }
);

/** The `clientConfig` of a webhook at this address. */
export function clientConfig(address: WebhookAddress, path: string) {
  const caBundle = address.ca && Buffer.from(address.ca).toString("base64");
  return "url" in address
    ? { caBundle, url: address.url.replace(/\/$/, "") + path }
    : { caBundle, service: { ...address.service, path } };
}
