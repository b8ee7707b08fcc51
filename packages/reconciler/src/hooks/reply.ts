import {
  fieldAt,
  isJsonObject,
  parseJson,
  type Json,
  type JsonObject,
  type OpenApiSchema,
} from "@keelson/types";
import { z } from "@keelson/types/schema";
import { HookError } from "../errors.ts";
import type { Children } from "../form-factors/children.ts";
import { nestsBeyond } from "../nesting.ts";
import { misfitOf, pruneAndDefault } from "../prune.ts";

const MAX_MESSAGE_LENGTH = 1000;
const MAX_CONDITIONS = 1000;
// A spec may nest half as deep. Much deeper, and no merge or write would have the stack for it.
const MAX_DEPTH = 200;

/** What Keelson itself reads of a status, whatever the CRD says of it. */
const statusOutline = z.object({
  address: z.object({ url: z.string().nullish() }).nullish(),
  conditions: z
    .array(
      z.object({
        type: z.string(),
        status: z.enum(["True", "False", "Unknown"]),
        reason: z.string().nullish(),
        message: z.string().nullish(),
      }),
    )
    .max(MAX_CONDITIONS)
    .nullish(),
});

function jsonIn(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function refusal(code: number, text: string): HookError {
  const body = jsonIn(text);
  const { message, permanent, continue: carryOn } = isJsonObject(body) ? body : {};
  const detail = (typeof message === "string" ? message : text).slice(0, MAX_MESSAGE_LENGTH);
  return new HookError(detail ? `${detail} (HTTP ${code})` : `HTTP ${code}`, {
    permanent: permanent === true,
    continue: carryOn === true,
  });
}

/** The body of a hook's reply. A refusal or an unreadable body is a `HookError`. */
export function parseReply({ code, text: raw }: { code: number; text: string }): JsonObject {
  const text = raw.trim();
  if (code >= 300) throw refusal(code, text);
  const reply = text === "" ? {} : jsonIn(text);
  if (!isJsonObject(reply)) throw new HookError("the reply is not a JSON object");
  if (!nestsBeyond(MAX_DEPTH, reply)) return reply;
  throw new HookError(`the reply nests more than ${MAX_DEPTH} levels deep`);
}

/** The children in a reply, if it has any. They are yet to be accepted. */
export function childrenIn(reply: JsonObject): Children | undefined {
  const children = reply.children ?? {};
  if (!isJsonObject(children)) throw new HookError("children in the reply is not an object");
  return Object.keys(children).length > 0 ? (children as Children) : undefined;
}

/**
 * The status in a reply, if it has one. One field of a wrong type would make the server refuse the
 * whole status, and so leave an earlier `Ready` standing.
 */
export function statusIn(reply: JsonObject, schema: OpenApiSchema = {}): JsonObject | undefined {
  const status = fieldAt(reply, ["object", "status"]);
  if (!isJsonObject(status)) return undefined;
  const [issue] = statusOutline.safeParse(status).error?.issues ?? [];
  if (issue) throw new HookError(`object.status.${issue.path.join(".")}: ${issue.message}`);
  pruneAndDefault(status, schema, {
    value(path, value, described) {
      const misfit = misfitOf(value, described);
      if (misfit) throw new HookError(`object.status.${path} ${misfit}`);
    },
  });
  return status;
}
