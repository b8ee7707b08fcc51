import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged } from "../../../tooling/e2e/damage.ts";
import { HookError, RenderError, StatusManagerFactory } from "../src/index.ts";
import { acceptChildren } from "../src/hooks/accept-children.ts";
import { timeoutMsOf } from "../src/hooks/http-hook.ts";
import { childrenIn, parseReply, statusIn } from "../src/hooks/reply.ts";
import { domainFromResolvConf } from "../src/installation.ts";
import { misfitOf, pruneAndDefault } from "../src/prune.ts";
import { resolveAddress } from "../src/render/address.ts";
import { storableStatus } from "../src/status/storable.ts";
import {
  crdOf,
  Gadget,
  gadget,
  registrationOf,
  render,
  resolvesSink,
  versionOf,
  withService,
} from "./manifests.ts";

const settings = { seed: 10, numRuns: 1000 };
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces)).map((some) => some.join(""));

test("a hook's reply is a HookError, or gives a status that the CRD can store", async () => {
  const schema = versionOf("v1").schema.openAPIV3Schema.properties.status;
  const {
    children: [deployment],
  } = await render([crdOf(Gadget), registrationOf(), gadget({})]);
  const status = {
    observedGeneration: 1,
    sinkUri: "http://a",
    address: { url: "http://a" },
    annotations: { a: "b" },
    conditions: [{ type: "Hooked", status: "True", reason: "Said", message: "" }],
  };
  const reply = fc.oneof(
    damaged(status).map((each) => ({ object: { status: each } })),
    damaged({ object: { status }, children: { deployment }, message: "no", permanent: true }),
  );
  const statuses = new StatusManagerFactory().updateConditionSet("Ready", "Hooked");
  const cut = fc.option(fc.nat(300), { nil: undefined, freq: 2 });
  let taken = 0;
  const property = fc.property(
    reply,
    cut,
    fc.constantFrom(200, 200, 200, 500),
    (body, end, code) => {
      const manager = statuses.forObject(gadget({}));
      try {
        const parsed = parseReply({ code, text: JSON.stringify(body).slice(0, end) });
        manager.replace(statusIn(parsed, schema));
        const children = childrenIn(parsed);
        if (children) acceptChildren({ deployment }, children);
      } catch (error) {
        return error instanceof HookError;
      }
      taken++;
      manager.summarize();
      expect(manager.getAddressURL() ?? "").toBeTypeOf("string");
      pruneAndDefault(storableStatus(schema)(manager.toJSON(), gadget({})), schema, {
        value: (_path, value, described) => expect(misfitOf(value, described)).toBeUndefined(),
      });
      return true;
    },
  );
  await fc.assert(property, settings);
  expect(taken).toBeGreaterThan(50);
});

test("any timeout is whole milliseconds, above zero and five minutes at most", async () => {
  const timeout = fc.tuple(
    fc.constantFrom("P", "PT", "-PT", ""),
    textOf(..."0159.,-TSMHDWY".split("")),
  );
  const property = fc.property(timeout, (parts) => {
    const ms = timeoutMsOf({ timeout: parts.join("") });
    return Number.isInteger(ms) && ms > 0 && ms <= 300_000;
  });
  await fc.assert(property, settings);
  const examples = ["PT0S", "PT299S", "PT301S"];
  expect(examples.map((each) => timeoutMsOf({ timeout: each }))).toEqual([
    15_000, 299_000, 300_000,
  ]);
});

test("resolv.conf gives the domain of its last search line, or none", async () => {
  const noise = textOf(
    "search",
    "svc.",
    "other",
    ".",
    " ",
    "\t",
    "\n",
    "\r\n",
    "#",
    ";",
    "/",
    "\nsearch svc.",
  );
  const property = fc.property(noise, noise, (before, comment) => {
    expect(domainFromResolvConf(before) ?? "a").toMatch(/^\w+(\.\w+)*$/);
    const last = `${before}\nsearch a.svc.k8s.example svc.k8s.example\r\n#${comment.replaceAll("\n", "")}`;
    expect(domainFromResolvConf(last)).toBe("k8s.example");
  });
  await fc.assert(property, settings);
  expect(domainFromResolvConf("search lan # not svc.k8s.example\n")).toBeUndefined();
});

test("no uri beside a ref leads to another host", async () => {
  const lookups = { addressable: async () => ({}) };
  const options = { field: "spec.sink", namespace: "shop", clusterDomain: "local", lookups };
  const property = fc.asyncProperty(
    textOf("http:", "https:", "//", "/", "\\", ":", "80", "@", "evil", "?", "#", ".", "\n"),
    (uri) =>
      resolveAddress({ ref: { kind: "Service", name: "a" }, uri }, options).then(
        (url) => (URL.parse(url)?.hostname ?? "a.shop.svc.local") === "a.shop.svc.local",
        (error) => error instanceof RenderError,
      ),
  );
  await fc.assert(property, settings);
});

test("a damaged CRD, registration or instance renders, or its field is named", async () => {
  const size = { type: "integer", default: 1, enum: [1, 2] };
  const spec = {
    type: "object",
    required: ["size"],
    properties: { size, tags: { type: "array", items: size } },
    "x-kubernetes-preserve-unknown-fields": true,
  };
  const parts = {
    crd: crdOf(Gadget, { versions: [versionOf("v1", { spec })] }).spec,
    registration: registrationOf({ ...withService(), parameterConfiguration: resolvesSink }).spec,
    instance: { size: 2, tags: [1], sink: { uri: "http://a" } },
  };
  const property = fc.asyncProperty(damaged(parts), async ({ crd, registration, instance }) => {
    const files = [
      { ...crdOf(Gadget), spec: crd },
      { ...registrationOf(), spec: registration },
      gadget(instance),
    ];
    const { errors } = await render(files);
    for (const error of errors) expect(error).not.toMatch(/Cannot |not a function|not iterable/);
  });
  await fc.assert(property, settings);
});

test("a spec with more colliding names than a call takes arguments still renders", async () => {
  const names = Array.from({ length: 130_000 }, (_, at) => [String.fromCodePoint(0x10000 + at), 1]);
  const { errors, notes } = await render([
    crdOf(Gadget),
    registrationOf(),
    gadget(Object.fromEntries(names)),
  ]);
  expect([errors, notes.length]).toEqual([[], 129_999]);
});

test("lists count towards the depth of a spec", async () => {
  const errorsAt = async (depth) => {
    const a = JSON.parse("[".repeat(depth - 1) + "]".repeat(depth - 1));
    return (await render([crdOf(Gadget), registrationOf(), gadget({ a })])).errors.join();
  };
  expect(await errorsAt(100)).toBe("");
  for (const depth of [101, 9000]) expect(await errorsAt(depth)).toContain("more than 100 levels");
});
