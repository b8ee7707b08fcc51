import { parseJson, stringifyJson } from "@keelson/types";
import { testWith } from "@keelson/testing/vitest";

/** On a plane without controllers, which would change the objects under test. */
export const test = testWith({});

export const copy = (value) => parseJson(stringifyJson(value));

/** An object less what differs between two that were made alike. */
export function content(object, ignoredPointers = []) {
  const result = copy(object);
  const volatile = ["uid", "resourceVersion", "creationTimestamp", "generation", "managedFields"];
  for (const pointer of [
    "/status",
    ...volatile.map((name) => `/metadata/${name}`),
    ...ignoredPointers,
  ]) {
    const path = pointer
      .split("/")
      .slice(1)
      .map((token) => token.replaceAll("~1", "/"));
    const last = path.pop();
    delete path.reduce((parent, name) => parent?.[name], result)?.[last];
  }
  return result;
}

export function deepFreeze(value) {
  if (typeof value === "object" && value !== null)
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The client, and the method and outcome of each request that goes through it. */
export function observed(client) {
  const requests = [];
  return { requests, client: client.with({ onResponse: ({ method }) => requests.push(method) }) };
}

export function deployment(name, podSpec = {}, spec = {}) {
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: {
      selector: { matchLabels: { app: "demo" } },
      template: {
        metadata: { labels: { app: "demo" } },
        spec: { containers: [{ name: "main", image: "images.test/main:1" }], ...podSpec },
      },
      ...spec,
    },
  };
}
