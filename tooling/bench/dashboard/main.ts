import { startControlPlane } from "@keelson/testing";
import { belongingTo, ClusterResourceBinding } from "@keelson/types/fleet";
import pMap from "p-map";
import { findChromium, startBrowser, startDashboard } from "../../e2e/browser.ts";
import { alternate, usageOf, type Benchmark } from "../harness.ts";
import { copyFleet } from "./copied-fleet.ts";

const PLACEMENTS = 10;

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const dashboard: Benchmark = async ({ scale, rounds }) => {
  const clusters = Math.max(10, Math.ceil(1000 * scale));
  await using hub = await startControlPlane();
  await copyFleet(hub, { clusters, placements: PLACEMENTS });
  await using browser = await startBrowser(await findChromium());
  const { items: bindings } = await hub.client.list(ClusterResourceBinding, {
    labelSelector: { matchLabels: belongingTo({ name: "app-0" }).labels },
    metadataOnly: true,
  });
  const moveTo = (index: number) => {
    const patch = { spec: { resourceSnapshotName: `app-0-${index}-snapshot` } };
    return pMap(
      bindings,
      ({ metadata }) => hub.client.patch(ClusterResourceBinding, metadata, patch),
      { concurrency: 8 },
    );
  };

  const { keelson } = await alternate(rounds, {
    async keelson() {
      await using page = await browser.newPage();
      page.setDefaultTimeout(300_000);
      const maps = page.locator(".map").nth(PLACEMENTS - 1);
      await using server = await startDashboard(hub.kubeconfig);
      const start = await secondsOf(() => page.goto(server.url).then(() => maps.waitFor()));
      const startCpu = usageOf(server.pid).cpuSeconds;
      const reload = await secondsOf(() => page.reload().then(() => maps.waitFor()));

      const waiting = page
        .getByRole("row", { name: "app-0" })
        .getByText(`${clusters.toLocaleString("en")} waiting`);
      await moveTo(0);
      const lag = await secondsOf(() => waiting.waitFor());
      const { cpuSeconds, rssMb } = usageOf(server.pid);
      await moveTo(1);
      return { start, startCpu, reload, lag, followCpu: cpuSeconds - startCpu, rssMb };
    },
  });
  const size = `${clusters} simulated clusters by ${PLACEMENTS} placements`;
  return [
    { name: `${size}: from listening to a full grid`, value: keelson.start, unit: "s" },
    { name: `${size}: server CPU until then`, value: keelson.startCpu, unit: "s" },
    { name: `${size}: reloading the page`, value: keelson.reload, unit: "s" },
    { name: `${size}: from the last write to the page`, value: keelson.lag, unit: "s" },
    {
      name: `${size}: server CPU to follow one write per cluster`,
      value: keelson.followCpu,
      unit: "s",
    },
    { name: `${size}: server memory`, value: keelson.rssMb, unit: "MB" },
  ];
};

export default dashboard;
