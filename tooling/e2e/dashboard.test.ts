import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { parseManifests } from "@keelson/apply/manifests";
import { ClusterStagedUpdateRun, ClusterStagedUpdateStrategy } from "@keelson/rollout";
import { startFaultProxy } from "@keelson/testing";
import { ConfigMap, Deployment, Namespace, Secret } from "@keelson/types/builtin";
import { ClusterResourcePlacement, MemberCluster, ResourcePlacement } from "@keelson/types/fleet";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { findChromium, startBrowser, startDashboard } from "./browser.ts";
import { startFleet } from "./fleet.ts";
import { keelson } from "./keelson.ts";
import { cannotRun } from "./tools.ts";

const MARKUP = '<img src=x onerror="document.title=1">';
const example = (name) => join(import.meta.dirname, "../../apps/operator/examples", name);

let fleet, dashboard, chromium;

beforeAll(async () => {
  const found = findChromium().catch((error) => error);
  fleet = await startFleet({
    controllers: "fleet,workloads",
    members: {
      east: { labels: { environment: "staging" } },
      north: { labels: { environment: "production" } },
      west: { labels: { environment: "production" } },
    },
  });
  dashboard = await startDashboard(fleet.hub.kubeconfig);
  chromium = await found;
}, 400_000);
afterAll(() => Promise.all([dashboard?.stop(), fleet?.stop()]));

describe("the server", () => {
  async function ask(options, path = "") {
    const [response] = await once(request(dashboard.url + path, options).end(), "response");
    response.destroy();
    return response;
  }

  test("answers only GET, and only under a loopback name", async () => {
    const { statusCode, headers } = await ask({ headers: { host: "localhost:1234" } });
    expect(statusCode).toBe(200);
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
    expect((await ask({ method: "POST" })).statusCode).toBe(405);
    for (const host of ["example.com", "localhost.example.com", "127.0.0.1.example.com:80"]) {
      expect((await ask({ headers: { host } }, "api/events")).statusCode).toBe(403);
    }
  });

  test("names a port that is taken", async () => {
    const { port } = new URL(dashboard.url);
    await expect(fleet.keelson("dashboard", "--port", port)).rejects.toThrow(
      `cannot listen on port ${port}: it is in use`,
    );
  });

  test("ends with an error if the hub cannot be reached at first", async () => {
    await using proxy = await startFaultProxy(fleet.hub);
    proxy.cutOff();
    await expect(
      keelson("dashboard", "--port=0", "--kubeconfig", proxy.kubeconfig),
    ).rejects.toMatchObject({ code: 1, stdout: "" });
  });
});

describe("the page, on real members whose nodes are simulated", () => {
  let browser, page;
  const faults = [];

  afterEach(() => expect(faults).toEqual([]));
  afterAll(() => browser?.close());

  /** Opens a view, or skips the test for want of a browser. */
  async function open(context, fragment = "", url = dashboard.url) {
    if (chromium instanceof Error) cannotRun(context, chromium.message);
    if (!page) {
      browser = await startBrowser(chromium);
      page = await browser.newPage({ viewport: { width: 1200, height: 560 } });
      page.setDefaultTimeout(90_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (line) => /Content Security/.test(line.text()) && faults.push(line.text()),
      );
    }
    await page.goto(`${url}#${fragment}`);
  }

  const row = (name) => page.getByRole("row", { name });
  const region = (name) => page.getByRole("region", { name });
  const expectText = (place, text) => place.filter({ hasText: text }).first().waitFor();
  const expectOnPage = (text) => expectText(page.locator("body"), text);

  /** Saves the page in both colour schemes, if `SCREENSHOTS` names a folder. */
  async function photograph(name) {
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      const path = join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }

  const place = (name, strategy) =>
    fleet.hub.client.create(ClusterResourcePlacement, {
      metadata: { name },
      spec: {
        resourceSelectors: [{ group: "", version: "v1", kind: "Namespace", name }],
        strategy,
      },
    });

  test("says that there are no placements, and lists the members", async (context) => {
    await open(context);
    await expectOnPage("No placements yet");
    await photograph("empty");
    await page.getByRole("link", { name: "Members" }).click();
    await expectText(row("east"), /Healthy.*environment=staging/);
    await photograph("members");
    await page.getByRole("searchbox").fill("environment=production");
    await region("2 members").waitFor();
  });

  test("follows a rollout, and says why each cluster waits", async (context) => {
    await open(context);
    const { client } = fleet.hub;
    const web = { name: "web", namespace: "shop" };
    const template = (image) => ({
      metadata: { labels: { app: "web" } },
      spec: { containers: [{ name: "web", image }] },
    });
    await client.create(Namespace, { metadata: { name: "shop" } });
    await client.create(Deployment, {
      metadata: web,
      spec: { selector: { matchLabels: { app: "web" } }, template: template("web:1") },
    });
    await place("shop", { rollingUpdate: { maxUnavailable: 1 } });
    await expectText(row("shop"), /Complete(.*Ready.*revision 0){3}/);

    await client.patch(Deployment, web, { spec: { template: template("web:broken") } });
    await expectText(row("shop"), /Progressing.*revision 1(.*Waiting.*revision 0){2}/);

    await page.getByRole("link", { name: "shop", exact: true }).focus();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await expectText(row(/^north/), /maxUnavailable is 1.*waiting for east/);
    expect(await region("Clusters").getByRole("rowheader").allInnerTexts()).toEqual(["north"]);
    expect(await region("History").getByRole("rowheader").allInnerTexts()).toEqual(["1", "0"]);
  });

  test("shows the stages of a run, and the approval that it waits for", async (context) => {
    await open(context, "placement=payments");
    await expectOnPage("No such placement");
    const { client } = fleet.hub;
    const stage = (name) => ({ name, labelSelector: { matchLabels: { environment: name } } });
    await client.create(Namespace, { metadata: { name: "payments" } });
    await place("payments", { type: "External" });
    await client.create(ClusterStagedUpdateStrategy, {
      metadata: { name: "careful" },
      spec: {
        stages: [
          { ...stage("staging"), afterStageTasks: [{ type: "Approval" }] },
          stage("production"),
        ],
      },
    });
    await client.create(ClusterStagedUpdateRun, {
      metadata: { name: "payments-1" },
      spec: { placementName: "payments", stagedRolloutStrategyName: "careful", state: "Run" },
    });
    await expectText(
      region("Stages"),
      /staging.*1 of 1 cluster.*rollout approve payments.*0 of 2 clusters/,
    );
    await photograph("stages");
  });

  test("shows drift as text, and is sent no value of a Secret", async (context) => {
    await open(context, "placement=search/config");
    const { client } = fleet.hub;
    const settings = { name: "settings", namespace: "search" };
    for (const plane of [fleet.hub, ...Object.values(fleet.members)]) {
      await plane.client.create(Namespace, { metadata: { name: "search" } });
    }
    await client.create(ConfigMap, { metadata: settings, data: { banner: "Welcome" } });
    await client.create(Secret, { metadata: settings, stringData: { token: "hub-secret" } });
    await client.create(ResourcePlacement, {
      metadata: { name: "config", namespace: "search" },
      spec: {
        resourceSelectors: ["ConfigMap", "Secret"].map((kind) => ({
          group: "",
          version: "v1",
          kind,
          name: "settings",
        })),
        strategy: { applyStrategy: { whenToApply: "IfNotDrifted" } },
      },
    });
    await expectText(page.getByRole("heading", { level: 1 }), "Complete");

    const west = fleet.members.west.client;
    await west.patch(ConfigMap, settings, { data: { banner: MARKUP } });
    await west.patch(Secret, settings, { stringData: { token: "member-secret" } });
    await expectText(region("Drift").getByRole("deletion"), "Welcome");
    await expectText(region("Drift").getByRole("insertion"), MARKUP);
    await expectText(
      region("Drift"),
      /Secret search\/settings.*on west.*\/data\/token.*hub \(hidden\)/,
    );
    await photograph("drift");
    expect(await page.locator("main img").count()).toBe(0);

    let sent = await (await fetch(`${dashboard.url}api/placement?key=search/config`)).text();
    const events = await fetch(`${dashboard.url}api/events`);
    for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
      if ((sent += text).endsWith("\n\n")) break;
    }
    for (const value of ["hub-secret", "member-secret"].flatMap((text) => [text, btoa(text)])) {
      expect(sent).not.toContain(value);
    }
  });

  test("lists instances with their conditions, and drops those of a registration that goes", async (context) => {
    await open(context, "view=instances");
    await expectOnPage("No registrations yet");
    const [crd] = parseManifests(readFileSync(example("webapp-crd.yaml")), "crd");
    await fleet.hub.install(crd.object);
    await fleet.hub.kubectl("apply", "-f", example("webapp-registration.yaml"));
    const kind = await fleet.hub.client.resolve({ apiVersion: "example.com/v1", kind: "WebApp" });
    const metadata = { name: "storefront", namespace: "default" };
    await fleet.hub.client.create(kind, { metadata, spec: { greeting: "Hello" } });
    await expectText(row("default/storefront"), /Ready=/);
    await photograph("instances");

    await fleet.hub.kubectl("delete", "crdregistration", "webapp");
    await expectOnPage("No registrations yet");
  });

  test("leaves out other namespaces when given one", async (context) => {
    await using narrow = await startDashboard(fleet.hub.kubeconfig, "-n", "shop");
    await open(context, "placement=search/config", narrow.url);
    await expectOnPage("No such placement");
  });

  test("says when it is pointed at a cluster that is no hub", async (context) => {
    await using astray = await startDashboard(fleet.members.east.kubeconfig);
    await open(context, "", astray.url);
    await expectOnPage("This cluster is not set up for placements");
  });

  test("names the permission that the user lacks", async (context) => {
    const account = { name: "visitor", namespace: "default" };
    const kubeconfig = fleet.hub.writeKubeconfig(await fleet.hub.connectionFor(account));
    await using visitors = await startDashboard(kubeconfig);
    await open(context, "", visitors.url);
    await expectOnPage("No placements could be read");
    await expectOnPage(/missing permission to (list|watch) clusterresourceplacements/);
    await photograph("forbidden");
  });

  test("says when the hub or its own server is gone, and catches up", async (context) => {
    await using proxy = await startFaultProxy(fleet.hub);
    await using own = await startDashboard(proxy.kubeconfig);
    await open(context, "", own.url);
    for (const name of ["shop", "payments", "search/config"]) await row(name).waitFor();
    await photograph("fleet");

    proxy.cutOff();
    await expectText(page.getByRole("alert"), "The hub does not answer");
    await photograph("disconnected");
    await fleet.hub.client.delete(ClusterResourcePlacement, "shop");
    await fleet.hub.waitForGone(ClusterResourcePlacement, "shop");
    proxy.heal();
    await page.getByRole("alert").waitFor({ state: "detached" });
    await row("payments").waitFor();
    expect(await row("shop").count()).toBe(0);
    expect(new Set(proxy.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));

    await own.stop();
    expect(own.exitCode()).toBe(0);
    await expectText(page.getByRole("alert"), "The dashboard's server does not answer");
    await using _again = await startDashboard(proxy.kubeconfig, "--port", new URL(own.url).port);
    await expectText(page.getByRole("status"), "Live");
  });

  test("says which kind it can no longer follow, while the hub answers", async (context) => {
    await using proxy = await startFaultProxy(fleet.hub);
    await using own = await startDashboard(proxy.kubeconfig);
    await open(context, "view=members", own.url);
    await row("east").waitFor();

    const match = ({ path }) => path.endsWith("/memberclusters");
    proxy.inject({ type: "status", code: 503 }, { match, times: Infinity });
    proxy.expireWatches(match);
    await expectOnPage("Cannot follow members");
    expect(await page.getByRole("alert").count()).toBe(0);
    proxy.heal();
    await page.getByText("Cannot follow members").waitFor({ state: "detached" });
  });

  test("draws many clusters as a map that the keyboard can walk and a search can narrow", async (context) => {
    await open(context);
    for (const name of ["a", "b", "c", "d"]) {
      const spec = { identity: { kind: "User", name } };
      await fleet.hub.client.create(MemberCluster, { metadata: { name }, spec });
    }
    await expectText(row("payments"), /4 not placed.*1 ready.*2 waiting/);
    await page.getByRole("link", { name: "Clusters of payments" }).focus();
    for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
    await expectText(row("payments"), "east: ready");
    await page.keyboard.press("Enter");
    await page.waitForURL(/placement=payments&cluster=east$/);

    await page.goBack();
    await page.getByRole("searchbox", { name: "Cluster or label" }).fill("environment=production");
    await expectText(row(/^Placement/), "Placementnorthwest");
  });

  test("shows in a placement that one of its members is offline", async (context) => {
    await fleet.stopOperator();
    await open(context, "placement=payments");
    await expectText(row(/^east/), "Ready");
    const east = await fleet.hub.client.get(MemberCluster, "east");
    const conditions = east.status.conditions.map((item) => ({ ...item, status: "False" }));
    const patch = { status: { conditions } };
    await fleet.hub.client.patch(MemberCluster, "east", patch, { subresource: "status" });
    await expectText(row(/^east/), "Offline");
  });
});
