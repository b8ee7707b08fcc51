import { test } from "@keelson/testing/vitest";
import { Deployment } from "@keelson/types/builtin";
import { expect } from "vitest";
import { Website, websites } from "./website.ts";

test("restores a Deployment that someone deleted", async ({ cluster }) => {
  await cluster.install(Website);
  await cluster.run(websites);
  await cluster.create(Website, { metadata: { name: "blog" }, spec: { image: "nginx" } });
  const original = await cluster.waitFor(Deployment, "blog");

  await cluster.delete(Deployment, "blog");

  const restored = await cluster.waitFor(Deployment, "blog");
  expect(restored.metadata.uid).not.toBe(original.metadata.uid);
}, 120_000);
