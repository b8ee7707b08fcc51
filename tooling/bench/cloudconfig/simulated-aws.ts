import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

/** The least of S3 and KMS that the operator uses, in memory, so that their cost hides nothing. */
export async function simulateAws() {
  const objects = new Map<string, Buffer>();
  const counts = { kmsCalls: 0, s3Writes: 0, s3Reads: 0 };

  function answer(method: string | undefined, url: URL, body: Buffer): [number, string | Buffer] {
    if (method === "POST" && url.pathname === "/") {
      counts.kmsCalls++;
      return [200, JSON.stringify({ CiphertextBlob: btoa("simulated") })];
    }
    if (method !== "GET") {
      counts.s3Writes++;
      objects.set(url.pathname, body);
      return [200, ""];
    }
    counts.s3Reads++;
    if (url.searchParams.has("list-type")) return [200, "<ListBucketResult></ListBucketResult>"];
    const object = objects.get(url.pathname);
    return object ? [200, object] : [404, "<Error><Code>NoSuchKey</Code></Error>"];
  }

  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const [code, reply] = answer(request.method, new URL(request.url ?? "", endpoint), body);
      response.writeHead(code).end(reply);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  // Processes started from here on can reach this server and no other.
  for (const name of Object.keys(process.env))
    if (name.startsWith("AWS_")) delete process.env[name];
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: "simulated",
    AWS_SECRET_ACCESS_KEY: "simulated",
    AWS_CONFIG_FILE: "/dev/null",
    AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
    AWS_EC2_METADATA_DISABLED: "true",
  });
  return { objects, counts, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
