import { Gauge, type Registry } from "@prometheus-io/client";

const HEALTHY = "keelson_member_healthy";
const HEARTBEAT = "keelson_member_last_heartbeat_timestamp_seconds";

const HELP = {
  [HEALTHY]: "1 if the member is healthy and its heartbeat is fresh.",
  [HEARTBEAT]: "When the member last reported.",
};

function gauge(registry: Registry, name: keyof typeof HELP): Gauge<"member"> {
  return (
    (registry.getSingleMetric(name) as Gauge<"member"> | undefined) ??
    new Gauge({ name, help: HELP[name], labelNames: ["member"], registers: [registry] })
  );
}

export function recordMember(
  registry: Registry,
  member: string,
  { isHealthy, heartbeat }: { isHealthy: boolean; heartbeat?: string },
): void {
  gauge(registry, HEALTHY).set({ member }, Number(isHealthy));
  if (heartbeat) gauge(registry, HEARTBEAT).set({ member }, Date.parse(heartbeat) / 1000);
}

export function forgetMember(registry: Registry, member: string): void {
  for (const name of [HEALTHY, HEARTBEAT] as const) gauge(registry, name).remove({ member });
}
