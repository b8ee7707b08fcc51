import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../src/fault-proxy/network.ts";
import { downloadEnvtest, startControlPlane } from "../src/index.ts";

/** A local stand-in for the release site. Its kube-apiserver is a script that fails. */
async function releaseSite({ tampered = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "keelson-envtest-"));
  mkdirSync(join(folder, "controller-tools/envtest"), { recursive: true });
  const script = "#!/bin/sh\necho the downloaded server ran; exit 3\n";
  writeFileSync(join(folder, "controller-tools/envtest/kube-apiserver"), script, { mode: 0o755 });
  const archive = execFileSync("tar", ["-czf", "-", "controller-tools"], { cwd: folder });
  const name = `envtest-v1.2.3-${process.platform}-${process.arch.replace("x64", "amd64")}.tar.gz`;
  const hash = createHash("sha512").update(archive).digest("hex");
  const served = [];
  const server = createServer(({ url }, response) => {
    served.push(url);
    const index = `releases:\n  v1.2.3:\n    ${name}:\n      hash: ${hash}\n      selfLink: ${origin}/archive\n`;
    response.end(
      url === "/index" ? index : Buffer.concat([archive, Buffer.alloc(tampered ? 1 : 0)]),
    );
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  return {
    served,
    options: { version: "1.2.3", indexUrl: `${origin}/index`, cacheDirectory: folder },
  };
}

test("a release is downloaded once, and a plane runs its binaries", async () => {
  const { options, served } = await releaseSite();
  const [assets, same] = await Promise.all([downloadEnvtest(options), downloadEnvtest(options)]);
  served.length = 0;
  expect([same, await downloadEnvtest(options), served]).toEqual([assets, assets, []]);
  await expect(startControlPlane({ assets })).rejects.toThrow(
    "kube-apiserver ended with 3:\nthe downloaded server ran",
  );
});

test("a wrong checksum or an unknown version leaves nothing behind", async () => {
  const { options } = await releaseSite({ tampered: true });
  await expect(downloadEnvtest(options)).rejects.toThrow("SHA-512 checksum");
  await expect(downloadEnvtest({ ...options, version: "9.9.9" })).rejects.toThrow(
    "lists no envtest-v9.9.9",
  );
  expect(readdirSync(options.cacheDirectory)).toEqual(["controller-tools"]);
});
