/** A Deployment of ordinary size. `release` is the value of one of its variables. */
export function deployment(name: string, release: string, variables = 5) {
  const labels = { app: name };
  const env = Array.from({ length: variables }, (_, at) => ({
    name: `SETTING_${at}`,
    value: at === 0 ? release : `value-${at}`,
  }));
  const container = {
    name: "main",
    image: "images.test/main:1",
    env,
    ports: [{ name: "http", containerPort: 8080 }],
    resources: { requests: { cpu: "100m", memory: "64Mi" } },
    readinessProbe: { httpGet: { path: "/ready", port: "http" } },
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, labels },
    spec: {
      replicas: 2,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [container] } },
    },
  };
}
