import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { KMS } from "@aws-sdk/client-kms";
import { S3 } from "@aws-sdk/client-s3";
import { eventually } from "@keelson/testing";

export const REGION = "eu-west-1";
const credentials = { accessKeyId: "simulated", secretAccessKey: "simulated" };

export const xml = (name: string, document: string) =>
  new RegExp(`<${name}>([^<]*)`).exec(document)?.[1] ?? "";

/** Simulated AWS on loopback. `options` lead through a proxy that notes each request in `calls`. */
export async function startMoto(folder: string) {
  // The server ends when this process does, however it ends.
  const script = '"$0" -H 127.0.0.1 -p 0 & read -r _; kill $!';
  const child = spawn("bash", ["-c", script, join(folder, "moto_server")], {
    env: {
      PATH: process.env.PATH,
      AWS_EC2_METADATA_DISABLED: "true",
      MOTO_EC2_LOAD_DEFAULT_AMIS: "false",
    },
    stdio: ["pipe", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const port = await eventually(() => {
    const found = /Running on http:\/\/127\.0\.0\.1:(\d+)/.exec(log);
    if (!found) throw new Error(`moto has not started: ${log}`);
    return Number(found[1]);
  });
  const endpoint = `http://127.0.0.1:${port}`;

  const calls: string[] = [];
  /** While it is set, the reply to an upload is held until it resolves, and is then lost. */
  const faults: { loseUploadRepliesAt?: Promise<void> } = {};
  const proxy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    calls.push(String(headers["x-amz-target"] ?? `${method} ${url}`));
    const forwarded = request(endpoint + url, { method, headers }, (reply) => {
      const loss = method === "PUT" && faults.loseUploadRepliesAt;
      if (loss) void loss.then(() => outgoing.destroy());
      else reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const s3 = new S3({ endpoint, credentials, region: REGION, forcePathStyle: true });
  const kms = new KMS({ endpoint, credentials, region: REGION });
  return {
    port,
    calls,
    faults,
    s3,
    kms,
    options: { endpoint: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, credentials },
    createBucket: (Bucket: string) =>
      s3.createBucket({ Bucket, CreateBucketConfiguration: { LocationConstraint: REGION } }),
    async createKey(AliasName: string) {
      const { KeyMetadata } = await kms.createKey({});
      await kms.createAlias({ AliasName, TargetKeyId: KeyMetadata?.KeyId });
    },
    /** An unsigned call of EC2, IAM or STS. */
    async query(service: string, parameters: Record<string, string>) {
      const scope = `Credential=simulated/20270101/${REGION}/${service}/aws4_request`;
      const reply = await fetch(endpoint, {
        method: "POST",
        headers: { authorization: `AWS4-HMAC-SHA256 ${scope}, SignedHeaders=host, Signature=0` },
        body: new URLSearchParams(parameters),
      });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${parameters.Action}: ${text}`);
      return text;
    },
    /** Whether moto checks each request's signature, and its action against the caller's policy. */
    async checkRequests(enabled: boolean) {
      const body = enabled ? "0" : "inf";
      await fetch(`${endpoint}/moto-api/reset-auth`, { method: "POST", body });
    },
    async stop() {
      s3.destroy();
      kms.destroy();
      proxy.close().closeAllConnections();
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

export type Moto = Awaited<ReturnType<typeof startMoto>>;
