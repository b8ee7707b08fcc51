import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { fieldAt, messageOf } from "@keelson/types";
import { parse } from "yaml";

const OFFICIAL_INDEX =
  "https://raw.githubusercontent.com/kubernetes-sigs/controller-tools/HEAD/envtest-releases.yaml";
const GO_ARCHITECTURES: Record<string, string> = { x64: "amd64", ppc64: "ppc64le" };

/** Options of `downloadEnvtest`. */
export interface EnvtestOptions {
  /** The Kubernetes version, 1.34.0 by default. */
  readonly version?: string;
  /** Where releases are kept: `keelson` in the user's cache folder by default. */
  readonly cacheDirectory?: string;
  /** The list of releases and their checksums, for a mirror. */
  readonly indexUrl?: string;
}

async function download(url: string): Promise<Buffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot download ${url}: ${messageOf(cause)}`, { cause });
  }
}

async function verifiedArchive(indexUrl: string, tag: string, name: string): Promise<Buffer> {
  const entry = fieldAt(parse((await download(indexUrl)).toString()), ["releases", tag, name]);
  const [link, expected] = [fieldAt(entry, ["selfLink"]), fieldAt(entry, ["hash"])];
  if (typeof link !== "string" || typeof expected !== "string")
    throw new Error(`${indexUrl} lists no ${name}`);
  const archive = await download(link);
  const actual = createHash("sha512").update(archive).digest("hex");
  if (actual !== expected)
    throw new Error(`${link} has the SHA-512 checksum ${actual}, not ${expected}`);
  return archive;
}

/**
 * Downloads the official envtest release once, verifies it, and resolves to its folder, for
 * `startControlPlane({ assets })`. It has etcd, kube-apiserver and kubectl, and no controllers.
 */
export async function downloadEnvtest({
  version = "1.34.0",
  cacheDirectory = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "keelson"),
  indexUrl = OFFICIAL_INDEX,
}: EnvtestOptions = {}): Promise<string> {
  const tag = `v${version.replace(/^v/, "")}`;
  const release = `envtest-${tag}-${process.platform}-${GO_ARCHITECTURES[process.arch] ?? process.arch}`;
  const folder = resolve(cacheDirectory, release);
  if (existsSync(folder)) return folder;

  const archive = await verifiedArchive(indexUrl, tag, `${release}.tar.gz`);
  await mkdir(cacheDirectory, { recursive: true });
  await using scratch = await mkdtempDisposable(`${folder}.partial-`);
  try {
    await writeFile(join(scratch.path, "release.tar.gz"), archive);
    await promisify(execFile)("tar", ["-xzf", "release.tar.gz"], { cwd: scratch.path });
    await rename(join(scratch.path, "controller-tools", "envtest"), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error; // otherwise another worker was quicker
  }
  return folder;
}
