import {
  createSecureServer,
  type Http2ServerRequest,
  type Http2ServerResponse,
  type ServerHttp2Session,
} from "node:http2";
import { Agent } from "node:https";
import { connectWith, type Client, type Connection } from "@keelson/client";
import type { ControlPlane } from "../control-plane.ts";
import {
  FaultList,
  type Fault,
  type InjectedFault,
  type InjectOptions,
  type ProxiedRequest,
  type RequestFilter,
} from "./faults.ts";
import { listenOnLoopback, Network } from "./network.ts";
import { Relay } from "./relay.ts";

const MAX_LOGGED_REQUESTS = 10_000;

/** Stands between clients and a control plane, and fails on demand. Bearer tokens pass through. */
export interface FaultProxy extends AsyncDisposable {
  /** The plane's administrator, through the proxy. */
  readonly client: Client;
  readonly connection: Connection;
  readonly kubeconfig: string;
  /** The latest 10,000 requests, oldest first. */
  readonly requests: readonly ProxiedRequest[];
  /** The watches that are open now. */
  readonly watches: readonly ProxiedRequest[];
  /** How many connections clients have opened. */
  readonly connectionCount: number;
  /** Makes coming requests fail. */
  inject(fault: Fault, options?: InjectOptions): InjectedFault;
  /** Ends open watches with a 410 event, and returns how many. */
  expireWatches(match?: RequestFilter): number;
  /** Silences open watches for good on connections that stay healthy, and returns how many. */
  stallWatches(match?: RequestFilter): number;
  /** Closes every connection. */
  dropConnections(): void;
  /** Silences the open connections, pings too, as a firewall that forgot them would. */
  freezeConnections(): void;
  /** Sends GOAWAY: open requests finish, and new ones need a new connection. */
  goAway(): void;
  /** Closes every connection, and each new one until `heal`. */
  cutOff(): void;
  /** Ends a cut-off and clears the injected faults. What is stalled or frozen stays so. */
  heal(): void;
  stop(): Promise<void>;
}

/** Starts a proxy on loopback. With `http2: false` it offers only HTTP/1.1. */
export async function startFaultProxy(
  plane: ControlPlane,
  { http2 = true }: { http2?: boolean } = {},
): Promise<FaultProxy> {
  const { server, ca } = plane.connection;
  const agent = new Agent({ ca, keepAlive: true });
  const faults = new FaultList();
  const requests: ProxiedRequest[] = [];
  const relays = new Set<Relay>();
  const sessions = new Set<ServerHttp2Session>();

  const front = createSecureServer({
    ...(await plane.authority.issue()),
    allowHTTP1: true,
    ALPNCallback: ({ protocols }) => (http2 && protocols.includes("h2") ? "h2" : "http/1.1"),
    settings: { maxConcurrentStreams: 100 },
    maxSessionMemory: 1024,
  });
  front.on("session", (session: ServerHttp2Session) => {
    sessions.add(session.on("close", () => sessions.delete(session)));
  });
  front.on("request", (incoming: Http2ServerRequest, response: Http2ServerResponse) => {
    const relay = new Relay(incoming, response);
    if (requests.push(relay.request) > MAX_LOGGED_REQUESTS) requests.shift();
    relays.add(relay);
    response.on("close", () => relays.delete(relay));
    void relay.run(faults.take(relay.request), { server, agent });
  });
  const network = new Network(await listenOnLoopback(front));
  const port = await listenOnLoopback(network.server);
  const connection = { ...plane.connection, server: `https://127.0.0.1:${port}` };
  const client = connectWith(connection);

  const openWatches = () => [...relays].filter((relay) => relay.isOpenWatch);
  const eachWatch = (action: "expire" | "stall", match: RequestFilter = () => true) => {
    const matching = openWatches().filter(({ request }) => match(request));
    for (const relay of matching) relay[action]();
    return matching.length;
  };
  const stop = async () => {
    await client.close();
    network.server.close();
    front.close();
    network.drop();
    agent.destroy();
  };
  return {
    client,
    connection,
    kubeconfig: plane.writeKubeconfig(connection),
    requests,
    get watches() {
      return openWatches().map(({ request }) => request);
    },
    get connectionCount() {
      return network.accepted;
    },
    inject: (fault, options) => faults.add(fault, options),
    expireWatches: (match) => eachWatch("expire", match),
    stallWatches: (match) => eachWatch("stall", match),
    dropConnections: () => network.drop(),
    freezeConnections: () => network.freeze(),
    goAway: () => sessions.forEach((session) => session.close()),
    cutOff() {
      network.isCutOff = true;
      network.drop();
    },
    heal() {
      network.isCutOff = false;
      faults.clear();
    },
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
