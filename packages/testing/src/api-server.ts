import { generateKeyPairSync, randomBytes, randomInt } from "node:crypto";
import { connectWith, type Connection } from "@keelson/client";
import { Namespace } from "@keelson/types/builtin";
import type { CertificateAuthority } from "./certificates.ts";
import { ETCD_URL } from "./etcd.ts";
import type { RunningProgram, Sandbox } from "./sandbox.ts";
import { eventually } from "./wait.ts";

const START_TIMEOUT_MS = 170_000;
const PORT_ATTEMPTS = 10;

// Below the ports that systems give to outgoing connections, so that a restart finds its own free.
const randomPort = () => randomInt(15_000, 32_000);

/** A running kube-apiserver. */
export interface ApiServer {
  readonly connection: Connection;
  readonly pid: number;
  restart(): Promise<void>;
}

async function whenReady(program: RunningProgram, connection: Connection): Promise<void> {
  // Another plane on the same port cannot pass for this one: its certificate would not verify.
  await using client = connectWith(connection);
  const signal = program.exited;
  await eventually(
    async () => {
      await client.request("/readyz", { signal });
      await client.get(Namespace, "default", { signal });
    },
    { signal, timeoutMs: START_TIMEOUT_MS },
  );
}

export async function startApiServer(
  sandbox: Sandbox,
  {
    binary,
    authority,
    flags,
  }: { binary: string; authority: CertificateAuthority; flags: readonly string[] },
): Promise<ApiServer> {
  const token = randomBytes(24).toString("hex");
  const serving = await authority.issue();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const signingKey = sandbox.write(
    "service-accounts.key",
    privateKey.export({ type: "sec1", format: "pem" }).toString(),
  );
  const defaults = [
    `--etcd-servers=${ETCD_URL}`,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    `--tls-cert-file=${sandbox.write("serving.crt", serving.cert)}`,
    `--tls-private-key-file=${sandbox.write("serving.key", serving.key)}`,
    `--client-ca-file=${sandbox.write("ca.crt", authority.cert)}`,
    `--token-auth-file=${sandbox.write("tokens.csv", `${token},admin,admin,system:masters\n`)}`,
    "--authorization-mode=RBAC",
    "--service-account-issuer=https://kubernetes.default.svc",
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    "--service-cluster-ip-range=10.96.0.0/16",
    "--allow-privileged",
    // These wait for controllers that do not run here.
    "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection",
  ];

  let program: RunningProgram;
  const launch = async (port: number) => {
    const connection = { server: `https://127.0.0.1:${port}`, ca: authority.cert, token };
    program = sandbox.run(binary, [...defaults, `--secure-port=${port}`, ...flags]);
    await whenReady(program, connection);
    return connection;
  };
  // Only the server's own bind settles who has a port, so it tries until one is free.
  const launchOn = async (nextPort: () => number) => {
    for (let attempt = 1; ; attempt++) {
      const port = nextPort();
      try {
        return { port, connection: await launch(port) };
      } catch (error) {
        if (attempt === PORT_ATTEMPTS || !String(error).includes("address already in use"))
          throw error;
      }
    }
  };
  const { port, connection } = await launchOn(randomPort);
  return {
    connection,
    get pid() {
      return program.pid;
    },
    async restart() {
      await program.stop();
      await launchOn(() => port);
    },
  };
}
