// What the operator calls besides Kubernetes: a hook, and simulated S3 and KMS. Each can be made to fail.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Deployment } from "@keelson/types/builtin";
import { simulateAws } from "../bench/cloudconfig/simulated-aws.ts";

/** Answers a request in the place of the service. `proper` carries it out and gives the real reply. */
export type Mishap = (response: ServerResponse, proper: () => Promise<Reply>) => unknown;

type Reply = readonly [code: number, body: string];

/** An HTTP service on loopback. */
export interface Service extends Disposable {
  readonly url: string;
  /** What happens to coming requests, oldest first, by the part of the service that they are for. */
  readonly mishaps: { readonly part: string; readonly mishap: Mishap }[];
}

async function serve(
  partOf: (request: IncomingMessage) => string,
  answer: (request: IncomingMessage, body: string) => Reply | Promise<Reply>,
): Promise<Service> {
  const mishaps: Service["mishaps"] = [];
  async function handle(request: IncomingMessage, response: ServerResponse) {
    const body = await text(request);
    const proper = async () => answer(request, body);
    const due = mishaps.findIndex(({ part }) => part === partOf(request));
    if (due >= 0) return mishaps.splice(due, 1)[0]?.mishap(response, proper);
    const [code, reply] = await proper();
    return response.writeHead(code).end(reply);
  }
  const server = createServer((request, response) => {
    handle(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    mishaps,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

interface HookCall {
  readonly object: { readonly spec: { readonly broken?: boolean } };
  readonly children?: { readonly deployment: Deployment };
}

/** A hook that gives an instance marked `broken` an image that never starts. */
export function startHook(): Promise<Service> {
  return serve(
    () => "hook",
    (_request, body) => {
      const { object, children } = JSON.parse(body) as HookCall;
      if (!children || !object.spec.broken) return [200, ""];
      return [200, JSON.stringify({ children }).replace("/app:1", "/app:broken")];
    },
  );
}

/** Simulated S3 and KMS. Processes started from here on reach them and no other AWS. */
export async function startAws() {
  const aws = await simulateAws();
  const upstream = process.env.AWS_ENDPOINT_URL ?? "";
  const front = await serve(
    ({ url }) => (url === "/" ? "KMS" : "S3"),
    async ({ method, url = "", headers }, body) => {
      const { pathname, searchParams } = new URL(url, upstream);
      if (searchParams.has("tagging")) return [200, ""];
      if (headers["if-none-match"] && aws.objects.has(pathname)) {
        return [412, "<Error><Code>PreconditionFailed</Code></Error>"];
      }
      const reply = await fetch(`${upstream}${url}`, { method, ...(body && { body }) });
      return [reply.status, await reply.text()];
    },
  );
  process.env.AWS_ENDPOINT_URL = front.url;
  return {
    ...aws,
    ...front,
    [Symbol.dispose]() {
      front[Symbol.dispose]();
      aws[Symbol.dispose]();
    },
  };
}
