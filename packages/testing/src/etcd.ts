import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:http2";
import { createConnection } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Sandbox } from "./sandbox.ts";
import { eventually } from "./wait.ts";

// Unix sockets cannot race for a port. etcd wants their names to look like host:port.
const CLIENT_SOCKET = "etcd:0";
const PEER_URL = "unix://etcd-peer:0";

/** Where programs in the sandbox's folder find etcd. */
export const ETCD_URL = `unix://${CLIENT_SOCKET}`;

export async function startEtcd(sandbox: Sandbox, binary: string): Promise<void> {
  const { exited } = sandbox.run(binary, [
    "--data-dir=etcd-data",
    `--listen-client-urls=${ETCD_URL}`,
    `--advertise-client-urls=${ETCD_URL}`,
    `--listen-peer-urls=${PEER_URL}`,
    `--initial-advertise-peer-urls=${PEER_URL}`,
    `--initial-cluster=default=${PEER_URL}`,
    "--unsafe-no-fsync",
    // A lone member still waits out one election before it serves.
    "--heartbeat-interval=40",
    "--election-timeout=200",
  ]);
  await eventually(() => existsSync(join(sandbox.folder, CLIENT_SOCKET)), { signal: exited });
}

/**
 * What kube-apiserver must be told about this etcd. Before 3.4.31 and 3.5.13 it cannot serve
 * streaming lists, and the server would turn every watch without a version into one, and fail it.
 */
export async function flagsForEtcd(binary: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)(binary, ["--version"]);
  const [, minor, patch] = /Version: 3\.([45])\.(\d+)/.exec(stdout) ?? [];
  return Number(patch) < (minor === "4" ? 31 : 13) ? ["--feature-gates=WatchList=false"] : [];
}

/** A gRPC frame with etcd's CompactionRequest: the revision as field 1, and `physical` set. */
function compactionRequest(revision: bigint): Buffer {
  const varint = [];
  for (let rest = revision; rest > 0n; rest >>= 7n)
    varint.push(Number(rest & 0x7fn) | (rest > 0x7fn ? 0x80 : 0));
  const message = [0x08, ...varint, 0x10, 1];
  return Buffer.from([0, 0, 0, 0, message.length, ...message]);
}

/** Discards all history before a revision. */
export async function compactEtcd(sandbox: Sandbox, revision: string): Promise<void> {
  const session = connect("http://etcd", {
    createConnection: () => createConnection(join(sandbox.folder, CLIENT_SOCKET)),
  }).on("error", () => {}); // the call reports it
  try {
    const call = session.request({
      ":method": "POST",
      ":path": "/etcdserverpb.KV/Compact",
      "content-type": "application/grpc",
      te: "trailers",
    });
    const result: Record<string, unknown> = {};
    for (const part of ["response", "trailers"])
      call.on(part, (headers: object) => Object.assign(result, headers));
    await once(call.end(compactionRequest(BigInt(revision))).resume(), "close");
    const problem = String(result["grpc-message"]);
    if (result["grpc-status"] !== "0" && !problem.includes("has been compacted")) {
      throw new Error(`etcd did not compact: ${problem}`);
    }
  } finally {
    session.destroy();
  }
}
