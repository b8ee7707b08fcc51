import { defineFormFactor, defineHook, HookError, workloadControllers } from "@keelson/reconciler";
import { fieldAt } from "@keelson/types";
import { CronJob } from "@keelson/types/builtin";

const nightly = defineFormFactor({
  name: "nightly",
  kinds: { cronJob: { resource: CronJob } },
  conditions: ["Scheduled"],
  render(object) {
    const template = { spec: { ...object.podSpec(), restartPolicy: "Never" } };
    const spec = { schedule: "0 3 * * *", jobTemplate: { spec: { template } } };
    return { cronJob: { metadata: object.childMetadata(), spec } };
  },
  observe(object, { cronJob }) {
    const status = cronJob ? "True" : "Unknown";
    object.getStatusManager().setCondition({ type: "Scheduled", status, reason: "Nightly" });
  },
});

const requireTeam = defineHook({
  async reconcile(object) {
    const team = fieldAt(object.asKubeObject(), ["spec", "team"]);
    if (typeof team !== "string") throw new HookError("set spec.team", { permanent: true });
    object.getStatusManager().setAnnotation("team", team);
  },
});

export const controllers = workloadControllers({
  formFactors: [nightly],
  hooks: { "require-team": requireTeam },
});
