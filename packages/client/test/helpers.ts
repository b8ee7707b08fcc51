import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** Gives a function that writes files into a folder that lasts for one test. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "keelson-client-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o700 });
    return path;
  };
}

export function setEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function whoAmI(client) {
  const body = JSON.stringify({
    apiVersion: "authentication.k8s.io/v1",
    kind: "SelfSubjectReview",
  });
  const reply = await client.request("/apis/authentication.k8s.io/v1/selfsubjectreviews", {
    method: "POST",
    body,
  });
  return JSON.parse(reply).status.userInfo;
}
