import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer, type Server } from "node:https";
import type { AddressInfo } from "node:net";
import { finished } from "node:stream/promises";
import {
  fieldAt,
  isJsonObject,
  parseJson,
  readAtMost,
  stringifyJson,
  type Json,
} from "@keelson/types";
import type { Logger } from "pino";
import type { Service } from "../manager/manager.ts";
import { useCertificate, type ServingCertificate } from "./certificate.ts";
import { WebhookMetrics } from "./metrics.ts";
import type { Webhook, WebhookContext } from "./webhook.ts";

// An object and its old state, at 3 MiB each, and the review around them.
const MAX_ADMISSION_MIB = 7;
// A conversion holds a whole list.
const MAX_CONVERSION_MIB = 128;
// Longer than the API server keeps an idle connection, so that it never uses one as it closes.
const KEEP_ALIVE_MS = 120_000;
const DRAIN_MS = 10_000;

/** Options of `webhookServer`. */
export interface WebhookServerOptions {
  readonly webhooks: readonly Webhook[];
  readonly certificate: ServingCertificate;
  /** 9443 by default. 0 picks a free one. */
  readonly port?: number;
  /** All interfaces by default. */
  readonly host?: string;
}

/** An HTTPS server for a manager's `services`. */
export interface WebhookServer extends Service {
  /** The port that it listens on, once started. */
  readonly port: number;
}

type Answer = { code: number; body: string };

function parseReview(body: Uint8Array): Json | undefined {
  try {
    return parseJson(new TextDecoder().decode(body));
  } catch {
    return undefined; // the parser's message would quote the object
  }
}

async function answer(
  webhook: Webhook,
  incoming: IncomingMessage,
  context: WebhookContext,
): Promise<Answer> {
  if (incoming.method !== "POST") return { code: 405, body: "reviews must be posted" };
  const { apiVersion, kind } = webhook.review;
  const maxMib = kind === "ConversionReview" ? MAX_CONVERSION_MIB : MAX_ADMISSION_MIB;
  const body = await readAtMost(incoming.iterator({ destroyOnReturn: false }), maxMib * 2 ** 20);
  if (!body) {
    await finished(incoming.resume()); // or the sender would never see the refusal
    return { code: 413, body: `the review is larger than ${maxMib} MiB` };
  }
  const review = parseReview(body);
  const request = fieldAt(review, ["request"]);
  const isExpected =
    fieldAt(review, ["apiVersion"]) === apiVersion && fieldAt(review, ["kind"]) === kind;
  if (!isExpected || !isJsonObject(request) || typeof request.uid !== "string") {
    return { code: 400, body: `expected a ${kind} of ${apiVersion} with a request` };
  }
  if (!webhook.accepts(request)) return { code: 400, body: "the request lacks its objects" };
  const response = { uid: request.uid, ...(await webhook.respond(request, context)) };
  return { code: 200, body: stringifyJson({ apiVersion, kind, response }) };
}

async function answerSafely(
  webhook: Webhook,
  request: IncomingMessage,
  response: ServerResponse,
  log: Logger,
): Promise<Answer> {
  const abandoned = new AbortController();
  response.once("close", () => {
    if (!response.writableEnded) abandoned.abort();
  });
  try {
    return await answer(webhook, request, { signal: abandoned.signal, log });
  } catch (error) {
    // As an HTTP error, so that the webhook's failure policy decides.
    log.error({ err: error }, "webhook failed");
    return { code: 500, body: "the webhook failed; its log has the cause" };
  }
}

/** Serves webhooks over HTTPS, on every replica, from before the manager's caches start. */
export function webhookServer({
  webhooks,
  certificate,
  port = 9443,
  host,
}: WebhookServerOptions): WebhookServer {
  const byPath = new Map(webhooks.map((webhook) => [webhook.path, webhook]));
  const shadowed = webhooks.find(
    (webhook, index) => webhooks.findIndex(({ path }) => path === webhook.path) !== index,
  );
  if (shadowed)
    throw new TypeError(`two webhooks have the path ${shadowed.path}: give one its own`);
  let running: Server | undefined;

  return {
    get port() {
      return (running?.address() as AddressInfo | null | undefined)?.port ?? port;
    },
    async start({ metrics: registry, log }) {
      const metrics = new WebhookMetrics(registry);
      const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
        const send = ({ code, body }: Answer) => {
          if (!server.listening) response.setHeader("connection", "close");
          response
            .writeHead(code, { "content-type": code === 200 ? "application/json" : "text/plain" })
            .end(body);
        };
        const webhook = byPath.get(request.url?.split("?")[0] ?? "");
        if (!webhook) return send({ code: 404, body: "no webhook has this path" });
        const countAnswer = metrics.begin(webhook.path);
        void answerSafely(webhook, request, response, log.child({ webhook: webhook.path })).then(
          (reply) => {
            countAnswer(reply.code);
            send(reply);
          },
        );
      });
      useCertificate(server, certificate, log);
      running = server;
      await once(server.listen(port, host), "listening");
    },
    async stop() {
      const server = running;
      running = undefined;
      if (!server) return;
      const timer = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}
