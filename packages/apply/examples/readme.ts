import { formatChanges, threeWayMerge } from "@keelson/apply";

export const { merged, patch, changes } = threeWayMerge({
  recorded: { replicas: 2, labels: { tier: "web", old: "yes" } }, // what you applied last
  local: { replicas: 2, labels: { tier: "web" } }, // what you want now
  remote: { replicas: 5, labels: { tier: "web", old: "yes", theirs: "kept" } }, // what is there
});

console.log(formatChanges(changes));
// ~ replicas: 5 -> 2 (drift)
// - labels.old: "yes" (edit)
