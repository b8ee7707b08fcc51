// Every view of the dashboard in Chromium, on a real hub whose objects are copies of real ones.
import { mapConcurrently } from "@keelson/runtime";
import { startControlPlane, type ControlPlane } from "@keelson/testing";
import type { CustomResourceDefinition } from "@keelson/types";
import { belongingTo, ClusterResourceBinding, MemberCluster } from "@keelson/types/fleet";
import { findChromium, startBrowser, startDashboard } from "../../e2e/browser.ts";
import { installCrds, keelson } from "../../e2e/keelson.ts";
import { example, examplePath, times, WebApp, webApp } from "../breadth/inputs.ts";
import { allOf, table, type Table } from "../growth.ts";
import { usageOf, type Figure } from "../harness.ts";
import { clusterName, copyFleet, stage } from "./copied-fleet.ts";

declare const document: { body: { textContent: string } }; // in the page

const PLACEMENTS = 10;
const formatted = (count: number) => count.toLocaleString("en");

/** What the server had used at each `note`. */
const usage: Figure[] = [];

/** A browser, and a server that `start` launches. Each step ends once the page shows `awaited`. */
async function visit(hub: ControlPlane, subject: string, stack: AsyncDisposableStack) {
  const page = await stack.use(await startBrowser(await findChromium())).newPage();
  page.setDefaultTimeout(60_000);
  let server: Awaited<ReturnType<typeof startDashboard>>;
  let notedCpu = 0;
  // Playwright's own waits back off to half a second.
  const shows = async (awaited: string) => {
    await page.waitForFunction((text) => new RegExp(text).test(document.body.textContent), awaited);
    return true;
  };
  return {
    client: hub.client,
    shows,
    start: async (fragment: string, awaited: string) => {
      server = stack.use(await startDashboard(hub.kubeconfig));
      return page.goto(`${server.url}#${fragment}`).then(() => shows(awaited));
    },
    open: (fragment: string, awaited: string) =>
      page.goto(`${server.url}#${fragment}`).then(() => shows(awaited)),
    reload: (awaited: string) => page.reload().then(() => shows(awaited)),
    search: (label: string, text: string, awaited: string) =>
      page
        .locator(`input[aria-label^="${label}"]`)
        .fill(text)
        .then(() => shows(awaited)),
    note: (work: string) => {
      const { cpuSeconds, rssMb } = usageOf(server.pid);
      const name = `${subject}: server CPU ${work} (then ${Math.round(rssMb)} MB)`;
      usage.push({ name, value: cpuSeconds - notedCpu, unit: "s" });
      notedCpu = cpuSeconds;
    },
  };
}

type Visit = Awaited<ReturnType<typeof visit>>;

async function moveBack({ client }: Visit, name: string) {
  const { items } = await client.list(ClusterResourceBinding, {
    labelSelector: { matchLabels: belongingTo({ name }).labels },
    metadataOnly: true,
  });
  const patch = { spec: { resourceSnapshotName: `${name}-0-snapshot` } };
  await mapConcurrently(items, ({ metadata }) =>
    client.patch(ClusterResourceBinding, metadata, patch),
  );
}

async function takeOffline({ client }: Visit, name: string) {
  const { status } = await client.get(MemberCluster, name);
  const conditions = status?.conditions?.map((item) => ({ ...item, status: "False" as const }));
  await client.patch(MemberCluster, name, { status: { conditions } });
}

const fullGrid = (rows: number) => `(in order of name)(.*?app-\\d){${rows}}`;

const manyClusters = table({
  of: `clusters by ${PLACEMENTS}`,
  sizes: [50, 1000],
  inOrder: true,
  async input(clusters, stack) {
    const hub = stack.use(await startControlPlane());
    await copyFleet(hub, { clusters, placements: PLACEMENTS });
    await stage(hub, "app-3", clusters);
    return await visit(hub, `${clusters} clusters`, stack);
  },
  rows: {
    "start, until the grid is full": ({ start }) => start("", fullGrid(PLACEMENTS)),
    "fleet: reload": {
      before: ({ note }) => note("to start"),
      run: ({ reload }) => reload(fullGrid(PLACEMENTS)),
    },
    "fleet: from a write per cluster": {
      before: (at) => moveBack(at, "app-0"),
      run: ({ shows }, size) => shows(`ready on 0 of ${size} .*${formatted(size)} waiting`),
    },
    "fleet: from a member going offline": {
      async before(at) {
        at.note("for a write per cluster");
        await takeOffline(at, clusterName(7));
      },
      run: ({ shows }) => shows(`(1 offline.*?){${PLACEMENTS}}`),
    },
    "fleet: search for clusters": {
      before: ({ note }) => note("for a member going offline"),
      run: ({ search }) => search("Cluster", "sim-001", "10 clusters, in order"),
    },
    "placement: open": ({ open }, size) => open("placement=app-1", `10 of ${formatted(size)}Show`),
    "placement: search": ({ search }) => search("Cluster", "offline", "None of these clusters"),
    "placement: open one in stages": ({ open }) => open("placement=app-3", "stage-1"),
    "placement: open one with drift": ({ open }) => open("placement=app-2", "/data/value"),
    "members: open": ({ open }, size) => open("view=members", `${formatted(size)} members`),
    "members: search": ({ search }) => search("Name", "sim-001", "10 members"),
  },
});

const manyPlacements = table({
  of: "placements by 12",
  sizes: [10, 200],
  inOrder: true,
  async input(placements, stack) {
    const hub = stack.use(await startControlPlane());
    await copyFleet(hub, { clusters: 12, placements });
    return await visit(hub, `${placements} placements`, stack);
  },
  rows: {
    "start, until the grid is full": ({ start }, size) => start("", `Placements${size}Under`),
    "fleet: reload": {
      before: ({ note }) => note("to start"),
      run: ({ reload }, size) => reload(`Placements${size}Under`),
    },
    "fleet: from a member going offline": {
      before: (at) => takeOffline(at, clusterName(7)),
      run: ({ shows }, size) => shows(`Need attention${size}Healthy`),
    },
    "fleet: search for placements": ({ search }) => search("Placement", "none", "Nothing matches"),
  },
});

const manyInstances = table({
  of: "instances",
  sizes: [150, 3000],
  inOrder: true,
  async input(size, stack) {
    const hub = stack.use(await startControlPlane());
    await hub.install(...(await example<[CustomResourceDefinition]>("webapp-crd")));
    await installCrds(hub, "workloads");
    await keelson(
      "apply",
      "-f",
      examplePath("webapp-registration"),
      "--kubeconfig",
      hub.kubeconfig,
    );
    await mapConcurrently(times(size, webApp), (app) => hub.client.create(WebApp, app));
    return await visit(hub, `${size} instances`, stack);
  },
  rows: {
    "start, until all are listed": ({ start }, size) =>
      start("view=instances", `${formatted(size)} instances`),
    "instances: reload": {
      before: ({ note }) => note("to start"),
      run: ({ reload }, size) => reload(`${formatted(size)} instances`),
    },
    "instances: from one more": {
      before: ({ client }, size) => client.create(WebApp, webApp(size)),
      run: ({ shows }, size) => shows(`${formatted(size + 1)} instances`),
    },
    "instances: search": ({ search }) => search("Name", "none", "Nothing matches"),
  },
});

const views = allOf([manyClusters, manyPlacements, manyInstances]);

const dashboard: Table = async (options) => [...(await views(options)), ...usage];

export default dashboard;
