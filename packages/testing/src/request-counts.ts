import type { Client } from "@keelson/client";

/** One series of the API server's `apiserver_request_total`. */
export interface RequestCount {
  /** `GET`, `LIST`, `WATCH`, `POST`, `PUT`, `PATCH`, `APPLY` or `DELETE`. A watch counts when it ends. */
  readonly verb: string;
  readonly group: string;
  /** The plural, or empty for a path such as `/version`. */
  readonly resource: string;
  readonly subresource: string;
  readonly code: number;
  readonly count: number;
}

const WRITE_VERBS = new Set(["POST", "PUT", "PATCH", "APPLY", "DELETE", "DELETECOLLECTION"]);

export async function requestCounts(client: Client): Promise<RequestCount[]> {
  const metrics = await client.request("/metrics");
  return Array.from(
    metrics.matchAll(/^apiserver_request_total\{(.*)\} (\S+)$/gm),
    ([, labels = "", count]) => {
      const label = (name: string) => new RegExp(`\\b${name}="([^"]*)"`).exec(labels)?.[1] ?? "";
      return {
        verb: label("verb"),
        group: label("group"),
        resource: label("resource"),
        subresource: label("subresource"),
        code: Number(label("code")),
        count: Number(count),
      };
    },
  );
}

export async function writeCount(
  client: Client,
  filter: (series: RequestCount) => boolean = ({ resource }) => resource !== "leases",
): Promise<number> {
  return (await requestCounts(client))
    .filter((series) => WRITE_VERBS.has(series.verb) && filter(series))
    .reduce((sum, { count }) => sum + count, 0);
}
