import { connectWith } from "@keelson/client";
import { expect } from "vitest";
import { serve } from "../examples/readme.ts";
import { test } from "./fixture.ts";

test("the README's example serves a member", async ({ cluster, member }) => {
  await member.stop();
  await using _manager = await serve(
    member.name,
    cluster.client,
    connectWith(cluster.plane.connection),
  );
  await member.place("a", [member.configMap("app")]);
  expect(await member.read("app")).toBeDefined();
});
