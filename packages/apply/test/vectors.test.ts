import { readFileSync } from "node:fs";
import { canonicalJson, parseJson } from "@keelson/types";
import { Namespace } from "@keelson/types/builtin";
import { describe, expect } from "vitest";
import { createApplier } from "../src/index.ts";
import { content, deepFreeze, observed, test } from "./support.ts";

const casesIn = (file) =>
  readFileSync(new URL(`fixtures/${file}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map(parseJson)
    .map(deepFreeze);

const cases = [...casesIn("apply-kubectl.jsonl"), ...casesIn("apply-beyond-kubectl.jsonl")];

let shared;
async function setUp({ client: admin }) {
  const { client, requests } = observed(admin.with({ namespace: "apply-cases" }));
  await client.create(Namespace, { metadata: { name: "apply-cases" } });
  return { client, requests, applier: createApplier(client) };
}

describe("recorded cases", () => {
  test.for(cases)("$name", async (recordedCase, { cluster }) => {
    const { setup = [], recorded, drift, local, result, noop, ignore } = recordedCase;
    const { client, requests, applier } = await (shared ??= setUp(cluster.plane));
    await cluster.install(...setup);
    const resource = await client.resolve(local);
    let { object: live } = await applier.apply(resource, recorded);
    if (drift)
      live = await client.patch(resource, live.metadata, drift.patch, { type: drift.type });

    requests.length = 0;
    const { object, outcome } = await applier.apply(resource, local, { live: deepFreeze(live) });

    expect(content(object, ignore)).toEqual(content(result, ignore));
    // Also as text, because matchers treat keys such as `constructor` specially.
    expect(canonicalJson(content(object, ignore))).toBe(canonicalJson(content(result, ignore)));
    if (noop) expect(outcome).toBe("unchanged");
    expect(requests.filter((method) => method !== "GET")).toEqual(
      outcome === "unchanged" ? [] : ["PATCH"],
    );

    requests.length = 0;
    const again = await applier.apply(resource, local, { live: object });
    expect([again.outcome, requests]).toEqual(["unchanged", []]);
  });
});
