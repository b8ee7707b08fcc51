import { mergeStrategy, resultOf, threeWayMerge, type Strategy } from "@keelson/apply";

const setOnce: Strategy = {
  ...mergeStrategy,
  mergePrimitive: ({ local, remote }) => resultOf(remote ?? local),
};

export const { merged } = threeWayMerge(
  { local: { replicas: 2, image: "web:2" }, remote: { replicas: 5, image: "web:1" } },
  { strategy: ({ path }) => (path === "replicas" ? setOnce : undefined) },
); // { replicas: 5, image: "web:2" }
