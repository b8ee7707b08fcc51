import { afterEach, expect, test, vi } from "vitest";
import { createProgram } from "../src/program.ts";

afterEach(() => void vi.unstubAllEnvs());

/** The flags that a command's action would get. */
function flagsOf(line, variables) {
  for (const [name, value] of Object.entries<string>(variables)) vi.stubEnv(name, value);
  const [name, ...args] = line.split(" ");
  const command = createProgram().commands.find((each) => each.name() === name)!;
  command.exitOverride().configureOutput({ writeErr() {} });
  return command
    .action(() => {})
    .parse(args, { from: "user" })
    .opts();
}

test.for([
  ["run", { KEELSON_SHARDS: "4", KEELSON_LOG_LEVEL: "warn" }, { shards: 4, logLevel: "warn" }],
  ["run --shards 2", { KEELSON_SHARDS: "4" }, { shards: 2 }],
  ["run", { KEELSON_LOG_LEVEL: "" }, { logLevel: "info" }],
  ["run", { KEELSON_LEADER_ELECT: "true" }, { leaderElect: true }],
  ["run", { KEELSON_LEADER_ELECT: "false" }, { leaderElect: false }],
  ["run --no-leader-elect", { KEELSON_LEADER_ELECT: "true" }, { leaderElect: false }],
  ["uninstall", { KEELSON_DELETE_CRDS: "false" }, { deleteCrds: false }],
  ["install", { KEELSON_DRY_RUN: "1" }, { dryRun: true }],
  ["apply", { KEELSON_FILENAME: "a,b" }, { filename: ["a", "b"] }],
  ["run", { SCOBY_NAMESPACE: "old" }, { controllerNamespace: "old" }],
  [
    "run",
    { SCOBY_NAMESPACE: "old", KEELSON_CONTROLLER_NAMESPACE: "new" },
    { controllerNamespace: "new" },
  ],
])("keelson %s with %j", ([line, variables, expected]) => {
  expect(flagsOf(line, variables)).toMatchObject(expected);
});

test.for(["KEELSON_SHARDS", "KEELSON_LOG_LEVEL", "KEELSON_LEADER_ELECT", "KEELSON_CONTROLLERS"])(
  "a wrong %s names itself",
  (name) => {
    expect(() => flagsOf("run", { [name]: "nonsense" })).toThrow(name);
  },
);
