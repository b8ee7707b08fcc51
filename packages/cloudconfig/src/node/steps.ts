import { basename } from "node:path/posix";
import type { File, Unit } from "../ignition.ts";
import { SCRIPTS_PATH, STATE_PATH } from "./paths.ts";

export function unitOf(script: File): string {
  return `keelson-${basename(script.path)}.service`;
}

export function requires(units: readonly string[]): string {
  return units.map((unit) => `Requires=${unit}\nAfter=${unit}\n`).join("");
}

/** The unit that runs a script until it succeeds, once in a node's life. */
export function step(script: File, description: string, after: readonly string[] = []): Unit {
  const name = basename(script.path);
  const contents = `[Unit]
Description=${description}
ConditionPathExists=!${STATE_PATH}/${name}.done
Wants=network-online.target
After=network-online.target
${requires(after)}
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=${SCRIPTS_PATH}/run-step ${name}

[Install]
WantedBy=multi-user.target
`;
  return { name: unitOf(script), enabled: true, contents };
}

export function dropIn(name: string, contents: string, file = "20-keelson.conf"): Unit {
  return { name, dropins: [{ name: file, contents }] };
}
