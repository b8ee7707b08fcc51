import {
  fieldAt,
  isJsonObject,
  jsonEqual,
  stringifyJson,
  type AnyResource,
  type JsonObject,
  type LabelSelector,
  type ObjectOf,
} from "@keelson/types";
import { createPatch, type Operation as PatchOperation } from "rfc6902";
import type { Webhook, WebhookContext } from "./webhook.ts";

type Operation = "CREATE" | "UPDATE" | "DELETE";
type Change<T> =
  | { readonly operation: "CREATE"; readonly object: T; readonly oldObject: undefined }
  | { readonly operation: "UPDATE"; readonly object: T; readonly oldObject: T }
  | { readonly operation: "DELETE"; readonly object: undefined; readonly oldObject: T };

interface RequestDetails extends WebhookContext {
  /** Empty while the server has yet to generate it. */
  readonly name: string;
  readonly namespace?: string;
  readonly userInfo: {
    readonly username?: string;
    readonly uid?: string;
    readonly groups?: readonly string[];
  };
  /** Nothing will be stored, so the handler must change nothing elsewhere either. */
  readonly dryRun: boolean;
  /** Shows the user a warning, whether or not the request is allowed. */
  readonly warn: (text: string) => void;
}

/** A write that the API server is about to make. */
export type AdmissionRequest<T, Op extends Operation = "CREATE" | "UPDATE"> = RequestDetails &
  Extract<Change<T>, { operation: Op }>;

/** Which writes a webhook sees, and what happens when it fails. */
export interface AdmissionOptions<Op extends Operation = Operation> {
  /** `CREATE` and `UPDATE` by default. */
  readonly operations?: readonly Op[];
  /** By default as kubebuilder names it, such as `/validate-example-com-v1-website`. */
  readonly path?: string;
  /** `Fail` by default: a write is refused when the webhook is down or throws unexpectedly. */
  readonly failurePolicy?: "Fail" | "Ignore";
  /** From 1 to 30; 10 by default. */
  readonly timeoutSeconds?: number;
  readonly namespaceSelector?: LabelSelector;
  readonly objectSelector?: LabelSelector;
}

/** A validating or mutating webhook. */
export interface AdmissionWebhook extends Webhook {
  readonly type: "validate" | "mutate";
  readonly resource: AnyResource;
  readonly options: AdmissionOptions;
}

/** Throw this from a handler to refuse the write. The user sees its message. */
export class DeniedError extends Error {
  override name = "DeniedError";
}

const hasMetadata = (object: unknown) => isJsonObject(fieldAt(object, ["metadata"]));

function admissionWebhook<Request>(
  identity: Pick<AdmissionWebhook, "type" | "resource" | "options">,
  decide: (request: Request) => Promise<object>,
): AdmissionWebhook {
  const { group, version, kind } = identity.resource;
  const words = [identity.type, group.replaceAll(".", "-"), version, kind.toLowerCase()];
  return {
    ...identity,
    path: identity.options.path ?? `/${words.join("-")}`,
    review: { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview" },
    accepts: ({ operation, object, oldObject }) =>
      (operation === "CREATE" && hasMetadata(object) && oldObject == null) ||
      (operation === "UPDATE" && hasMetadata(object) && hasMetadata(oldObject)) ||
      (operation === "DELETE" &&
        identity.type === "validate" &&
        object == null &&
        hasMetadata(oldObject)),
    async respond(sent: JsonObject, context) {
      const warnings: string[] = [];
      const request = {
        ...sent,
        ...context,
        name: sent.name ?? "",
        object: sent.object ?? undefined,
        oldObject: sent.oldObject ?? undefined,
        dryRun: sent.dryRun === true,
        warn: (text: string) => void warnings.push(text),
      };
      try {
        return { allowed: true, warnings, ...(await decide(request as Request)) };
      } catch (error) {
        if (!(error instanceof DeniedError)) throw error;
        const status = { code: 403, reason: "Forbidden", message: error.message };
        return { allowed: false, warnings, status };
      }
    },
  };
}

/** A webhook that allows each write unless `validate` throws. */
export function validating<R extends AnyResource, Op extends Operation = "CREATE" | "UPDATE">(
  resource: R,
  validate: (request: AdmissionRequest<ObjectOf<R>, NoInfer<Op>>) => void | Promise<void>,
  options: AdmissionOptions<Op> = {},
): AdmissionWebhook {
  return admissionWebhook(
    { type: "validate", resource, options },
    async (request: Parameters<typeof validate>[0]) => {
      await validate(request);
      return {};
    },
  );
}

const MAX_DIFFED_KEYS = 10_000;

/** The library's diff takes cubic time on a list, and runs out of stack on a huge map. */
function replaceWhole(
  before: unknown,
  value: unknown,
  path: { toString(): string },
): PatchOperation[] | undefined {
  const isHuge = isJsonObject(before) && Object.keys(before).length > MAX_DIFFED_KEYS;
  if (!isHuge && !Array.isArray(before)) return undefined;
  return jsonEqual(before, value) ? [] : [{ op: "replace", path: path.toString(), value }];
}

/** A webhook that stores what `mutate` returns in place of the object, if it returns anything. */
export function mutating<R extends AnyResource>(
  resource: R,
  mutate: (
    request: AdmissionRequest<ObjectOf<R>>,
  ) => ObjectOf<R> | undefined | Promise<ObjectOf<R> | undefined>,
  options: AdmissionOptions<"CREATE" | "UPDATE"> = {},
): AdmissionWebhook {
  return admissionWebhook(
    { type: "mutate", resource, options },
    async (request: Parameters<typeof mutate>[0]) => {
      // A copy, because a handler that ignores the read-only types changes the object in place.
      const original = structuredClone(request.object);
      const patch = createPatch(original, (await mutate(request)) ?? request.object, replaceWhole);
      if (patch.length === 0) return {};
      return {
        patchType: "JSONPatch",
        patch: Buffer.from(stringifyJson(patch)).toString("base64"),
      };
    },
  );
}
