import { createPolicyResolver, defaultPolicyFrom } from "@keelson/reconcile-policy";

const annotation = "cloud.example.com/reconcile-policy";
const policies = createPolicyResolver({
  annotation,
  defaultPolicy: defaultPolicyFrom(process.env),
});

const bucket = { metadata: { name: "logs", namespace: "shop" } };
const namespace = { metadata: { name: "shop", annotations: { [annotation]: "detach-on-delete" } } };

const decision = policies.resolve(bucket, namespace);
console.log(decision?.allowsModify, decision?.allowsDelete); // true false
