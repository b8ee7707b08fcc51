import { parseArgs } from "node:util";
import { eventually } from "@keelson/testing";
import { MEMBERS, Stage } from "./stage.ts";
import { startOperator, tellStory } from "./story.ts";

const { keep } = parseArgs({ options: { keep: { type: "boolean" } } }).values;

// Through `exit`, where the stage cleans up.
for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
  process.once(signal, () => process.exit(code));
}

async function stayUp(stage: Stage): Promise<never> {
  stage.say("");
  const printed = stage.background("keelson dashboard --port 0", "dashboard.log");
  stage.say(await eventually(() => /^The dashboard is at .*/m.exec(printed())?.[0] ?? false));
  stage.say("\nThe clusters stay up until you press Ctrl-C. From another terminal:\n");
  for (const name of ["hub", ...MEMBERS]) {
    stage.say(
      `  tooling/dev exec kubectl --kubeconfig ${stage.kubeconfigOf(name)} get deployments -A`,
    );
  }
  stage.say(`  tooling/dev keelson rollout history shop --kubeconfig ${stage.kubeconfigOf("hub")}`);
  return new Promise(() => setInterval(() => undefined, 2 ** 30));
}

await using stage = new Stage();
try {
  stage.say("Starting a hub and three member clusters: real etcd, kube-apiserver and controllers.");
  stage.say("Their nodes are simulated: a Pod turns ready unless its image's tag is `broken`.");
  await stage.startClusters();
  await startOperator(stage);
  await tellStory(stage);
  stage.say(`\nDone in ${Math.round(process.uptime())} s.`);
  if (keep) await stayUp(stage);
} catch (error) {
  console.error("\nThe demo failed:", error, `\n\nThe operator's last lines:\n${stage.logTails()}`);
  process.exitCode = 1;
}
