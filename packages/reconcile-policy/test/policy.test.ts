import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  createPolicyResolver,
  defaultPolicyFrom,
  hasReconcilePolicyAnnotationChanged,
  parseReconcilePolicy,
  RECONCILE_POLICY_ANNOTATION,
} from "../src/index.ts";

const annotated = (value, metadata = {}, key = RECONCILE_POLICY_ANNOTATION) => ({
  metadata: { name: "x", ...metadata, annotations: value === undefined ? {} : { [key]: value } },
});
const inShop = (value) => annotated(value, { namespace: "shop" });

test("parsing is exact, and falls back as Azure Service Operator's does", () => {
  expect(parseReconcilePolicy("", "skip")).toEqual({ policy: "skip" });
  expect(parseReconcilePolicy("detach-on-delete", "skip")).toEqual({ policy: "detach-on-delete" });
  const { policy, error } = parseReconcilePolicy("Skip", "detach-on-delete");
  expect(policy).toBe("manage");
  expect(error?.message).toContain('"Skip" is not a known reconcile policy');
});

test.each([
  [undefined, "skip", true],
  ["skip", "manage", true],
  ["skip", "skip", false],
  ["manage", "detach-on-delete", false],
  [undefined, "", false],
])("the narrow predicate on %s to %s is %s", (before, after, expected) => {
  expect(hasReconcilePolicyAnnotationChanged(before, after)).toBe(expected);
});

test.each([
  [
    "manage",
    "skip",
    { policy: "manage", source: "object", allowsModify: true, allowsDelete: true },
  ],
  ["", "skip", { policy: "skip", source: "namespace", allowsModify: false, allowsDelete: false }],
  [
    undefined,
    undefined,
    { policy: "detach-on-delete", source: "default", allowsModify: true, allowsDelete: false },
  ],
])("object %j under Namespace %j", (own, inherited, expected) => {
  const resolver = createPolicyResolver({ defaultPolicy: "detach-on-delete" });
  expect(resolver.resolve(inShop(own), annotated(inherited))).toEqual(expected);
});

test("no text but `manage` on an object or its Namespace allows deletion", async () => {
  const typo = fc
    .string({ minLength: 1 })
    .filter((text) => !["manage", "skip", "detach-on-delete"].includes(text));
  const resolver = createPolicyResolver();
  await fc.assert(
    fc.property(fc.oneof(typo, fc.constantFrom("Manage", "skip ", "detach")), (value) => {
      const held = { policy: "skip", allowsDelete: false, error: expect.any(Error) };
      expect(resolver.resolve(inShop(value), annotated("manage"))).toMatchObject(held);
      expect(resolver.resolve(inShop(undefined), annotated(value))).toMatchObject(held);
    }),
    { seed: 1 },
  );
});

test("an unread Namespace gives no decision, unless none is needed", () => {
  const resolver = createPolicyResolver();
  expect(resolver.resolve(inShop(undefined))).toBeUndefined();
  expect(resolver.resolve(inShop("skip"))?.policy).toBe("skip");
  expect(resolver.resolve(annotated(undefined))?.policy).toBe("manage");
});

test("the resolver sees every change, under a key of your own", () => {
  const resolver = createPolicyResolver({ annotation: "cloud.example.com/policy" });
  const detached = annotated("detach-on-delete", {}, "cloud.example.com/policy");
  expect(resolver.hasChanged(annotated(undefined), detached)).toBe(true);
  expect(resolver.hasChanged(annotated(undefined), annotated("skip"))).toBe(false);
  expect(resolver.resolve(detached)?.policy).toBe("detach-on-delete");
});

test("a misspelt default names its variable", () => {
  expect(defaultPolicyFrom({})).toBe("manage");
  expect(() => defaultPolicyFrom({ DEFAULT_RECONCILE_POLICY: "skp" })).toThrow(
    'DEFAULT_RECONCILE_POLICY: "skp"',
  );
});
