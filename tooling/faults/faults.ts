import { setTimeout as sleep } from "node:timers/promises";
import { eventually, type Fault, type RequestFilter } from "@keelson/testing";
import { ClusterResourceOverride, InternalMemberCluster } from "@keelson/types/fleet";
import { recreateDefinition } from "./definitions.ts";
import { Gadget } from "./objects.ts";
import type { Action, Catalogue } from "./plan.ts";
import type { Random } from "./random.ts";
import type { Mishap } from "./services.ts";
import { LINKS, PLANES, type Link, type Plane, type World } from "./world.ts";

/** Longer than a Lease lasts. */
const FREEZE_MS = 18_000;
/** How long a fault waits for something to hit. */
const AMBUSH = { timeoutMs: 12_000 };

const ALL_LINKS = Object.keys(LINKS) as Link[];
const HUB_KINDS = [
  "clusterresourcebindings",
  "clusterresourcesnapshots",
  "clusterresourceplacements",
  "clusterschedulingpolicysnapshots",
  "clusterrolloutpolicies",
  "clusterstagedupdateruns",
  "resourceoverrides",
  "resourceoverridesnapshots",
  "resourceplacements",
  "resourcebindings",
  "works",
  "memberclusters",
  "apps",
  "deployments",
];

const MEMBER_KINDS = ["deployments", "services", "secrets", "appliedworks"];

const isWrite: RequestFilter = ({ method, path }) => method !== "GET" && !path.includes("/leases");

/** Whether `hasHit` comes true in time. */
const ambush = (hasHit: () => boolean) => eventually(hasHit, AMBUSH).catch(() => false);

const proxiesTo = ({ links }: World, plane: Plane) =>
  ALL_LINKS.filter((link) => LINKS[link] === plane).map((link) => links[link]);

/** Most requests go to the hub, and so do most faults. */
const aimAtPlane = (random: Random) => random.pick(["hub", "hub", "hub", ...PLANES] as const);

const ofKind =
  (plural: string): RequestFilter =>
  ({ path }) =>
    path.endsWith(`/${plural}`);

/** Hits the first few requests to one plane, on whichever link they come. */
function onRequests(choose: (random: Random) => Fault, match?: RequestFilter) {
  return (random: Random): Action => {
    const [plane, fault, times] = [aimAtPlane(random), choose(random), random.between(1, 2)];
    return {
      detail: `${plane} ${times} x ${JSON.stringify(fault)}`,
      async run({ world }) {
        const injected = proxiesTo(world, plane).map((it) => it.inject(fault, { match, times }));
        const hasHit = await ambush(() => injected.some(({ hits }) => hits > 0));
        for (const item of injected) item.clear();
        return hasHit;
      },
    };
  };
}

/** Ends the watches of one kind with a 410, after they have been silent for a while or at once. */
function onWatches(stallMs: readonly [least: number, most: number]) {
  return (random: Random): Action => {
    const [plane, ms] = [aimAtPlane(random), random.between(...stallMs)];
    const plural = random.pick(plane === "hub" ? HUB_KINDS : MEMBER_KINDS);
    return {
      detail: `${plane} ${plural} after ${ms} ms`,
      async run({ world }) {
        const proxies = proxiesTo(world, plane);
        const open = () => proxies.flatMap(({ watches }) => watches.filter(ofKind(plural)));
        await ambush(() => open().length > 0);
        const victims = new Set(open());
        for (const proxy of proxies) proxy.stallWatches((watch) => victims.has(watch));
        await sleep(ms);
        for (const proxy of proxies) proxy.expireWatches((watch) => victims.has(watch));
        return victims.size > 0;
      },
    };
  };
}

function onService(part: "hook" | "S3" | "KMS", mishaps: Record<string, Mishap>) {
  return (random: Random): Action => {
    const [name, mishap] = random.pick(Object.entries(mishaps));
    // The AWS SDK tries three times before Keelson hears of it.
    const due = Array.from({ length: random.between(1, 4) }, () => ({ part, mishap }));
    return {
      detail: `${due.length} x ${name}`,
      async run({ world, user }) {
        const waiting = (part === "hook" ? world.hook : world.aws).mishaps;
        waiting.push(...due);
        await (part === "hook" ? user.release("detached") : user.editPool());
        await ambush(() => !due.some((item) => waiting.includes(item)));
        const unused = due.filter((item) => waiting.includes(item));
        for (const item of unused) waiting.splice(waiting.indexOf(item), 1);
        return unused.length < due.length;
      },
    };
  };
}

const answer =
  (code: number, body: string): Mishap =>
  (response) =>
    response.writeHead(code).end(body);

const loseReply: Mishap = (response, proper) => proper().then(() => response.destroy());

function kill(name: "second" | "agent") {
  return (random: Random): Action => {
    const downMs = random.between(0, 3000);
    return {
      detail: `${name} for ${downMs} ms`,
      occupies: [name, downMs + 45_000],
      async run({ world }) {
        await world.replicas[name].stop("SIGKILL");
        await sleep(downMs);
        await world.replicas[name].start();
      },
    };
  };
}

/** Only the leader, or a replica that is about to lead, writes to the leader's Lease. */
function leaderOf({ links, replicas }: World) {
  const { requests } = links["first-hub"];
  const latest = requests.filter(({ path }) => path.includes("/leases")).slice(-12);
  return latest.some(({ path }) => path.endsWith("/keelson")) ? replicas.first : replicas.second;
}

/** Every kind of fault. The replica `first` is never restarted, so that its memory can be followed. */
export const FAULTS: Catalogue = {
  "operator killed": [1, kill("second")],
  "agent killed": [1, kill("agent")],
  "shards handed over": [
    1,
    (random) => {
      const ms = random.between(6000, 12_000);
      return {
        detail: `a third replica for ${ms} ms`,
        occupies: ["third", ms + 20_000],
        async run({ world }) {
          await world.replicas.third.start();
          await sleep(ms);
          await world.replicas.third.stop("SIGTERM");
        },
      };
    },
  ],
  "leader frozen": [
    1,
    () => ({
      detail: `for ${FREEZE_MS} ms`,
      occupies: ["freezing", 4 * FREEZE_MS],
      async run({ world }) {
        const leader = leaderOf(world);
        const wasRunning = leader.signal("SIGSTOP");
        await sleep(FREEZE_MS);
        leader.signal("SIGCONT");
        return wasRunning;
      },
    }),
  ],
  "API server restarted": [
    1,
    (random) => {
      const name = random.pick(["hub", ...PLANES] as const);
      return {
        detail: name,
        occupies: ["restarting", 40_000],
        run: ({ world }) => world.planes[name].restart(),
      };
    },
  ],
  "etcd compacted": [
    4,
    (random) => {
      const name = random.pick(PLANES);
      return {
        detail: name,
        occupies: [`etcd ${name}`, 3000],
        run: ({ world }) => eventually(() => world.planes[name].compact()),
      };
    },
  ],
  "watch stalled": [12, onWatches([2000, 10_000])],
  "watch expired (410)": [14, onWatches([0, 0])],
  "throttled (429)": [10, onRequests(() => ({ type: "status", code: 429, retryAfterSeconds: 1 }))],
  "server error (5xx)": [
    14,
    onRequests((random) => ({ type: "status", code: random.pick([500, 502, 503, 504]) })),
  ],
  "reply lost": [20, onRequests(() => ({ type: "lost-reply" }), isWrite)],
  "write delayed": [
    6,
    onRequests((random) => ({ type: "delay", ms: random.between(200, 2000) }), isWrite),
  ],
  "link cut off": [
    3,
    (random) => {
      const [link, ms] = [random.pick(ALL_LINKS), random.between(500, 5000)];
      return {
        detail: `${link} for ${ms} ms`,
        occupies: [link, ms + 15_000],
        async run({ world }) {
          world.links[link].cutOff();
          await sleep(ms);
          world.links[link].heal();
        },
      };
    },
  ],
  "unauthorized (401)": [4, onRequests(() => ({ type: "status", code: 401 }))],
  "credentials expired": [
    1,
    (random) => {
      const ms = random.between(1000, 5000);
      return {
        detail: `east for ${ms} ms`,
        occupies: ["credentials", ms + 10_000],
        async run({ world }) {
          await eventually(() => world.setEastToken("expired"));
          await sleep(ms);
          await eventually(() => world.setEastToken("valid"));
        },
      };
    },
  ],
  "CRD recreated": [
    1,
    (random) => {
      const kind = random.pick([Gadget, ClusterResourceOverride, InternalMemberCluster]);
      return {
        detail: kind.kind,
        occupies: ["definitions", 15_000],
        run: ({ world }) => recreateDefinition(world.planes.hub, kind),
      };
    },
  ],
  "hook hangs": [3, onService("hook", { silence: () => undefined })],
  "hook answers garbage": [
    5,
    onService("hook", {
      "cut-off JSON": answer(200, '{"children":{"deploy'),
      "other children": answer(200, '{"children":{"other":{}}}'),
      "wrong types": answer(200, '{"children":{"deployment":7,"service":[]},"object":"x"}'),
      "an HTML page": answer(502, "<html>Bad gateway</html>"),
    }),
  ],
  "S3 fails": [
    3,
    onService("S3", {
      SlowDown: answer(503, "<Error><Code>SlowDown</Code></Error>"),
      AccessDenied: answer(403, "<Error><Code>AccessDenied</Code></Error>"),
      "lost reply": loseReply,
    }),
  ],
  "KMS fails": [
    3,
    onService("KMS", {
      KMSInternalException: answer(500, '{"__type":"KMSInternalException"}'),
      ThrottlingException: answer(400, '{"__type":"ThrottlingException"}'),
      "lost reply": loseReply,
    }),
  ],
};
