import { createHash } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "vitest";
import { REGION, startMoto, xml, type Moto } from "./moto.ts";
import { AWS_URL, FILES_URL, SimulatedNode, SYSEXT } from "./node.ts";
import { Sandbox, SYSTEM_PATH } from "./sandbox.ts";
import { cannotRun, run, scratch, tools } from "../../../../tooling/e2e/tools.ts";

const SYSTEM_TOOLS = "unshare nsenter ip jq curl openssl systemd-analyze useradd mkfs.ext4 blkid";
const ZONE = `${REGION}a`;

/** The parts of a NodeCluster's spec that keep its nodes on their own loopback. */
export const labEndpoints = { kms: AWS_URL, ec2: AWS_URL, metadata: FILES_URL };
export const labSysext = {
  amd64: { url: `${FILES_URL}/sysext`, sha256: createHash("sha256").update(SYSEXT).digest("hex") },
};

/** Credentials with the actions of a documented policy. moto cannot judge resources or conditions. */
async function credentialsFor(moto: Moto, RoleName: "master" | "worker") {
  const file = join(import.meta.dirname, `../../examples/iam/${RoleName}.json`);
  const { Version, Statement } = JSON.parse(readFileSync(file, "utf8"));
  const Action = Statement.flatMap((statement) => statement.Action);
  const PolicyDocument = JSON.stringify({
    Version,
    Statement: [{ Effect: "Allow", Action, Resource: "*" }],
  });
  const role = await moto.query("iam", {
    Action: "CreateRole",
    RoleName,
    AssumeRolePolicyDocument: "{}",
  });
  await moto.query("iam", {
    Action: "PutRolePolicy",
    RoleName,
    PolicyName: "node",
    PolicyDocument,
  });
  const session = await moto.query("sts", {
    Action: "AssumeRole",
    RoleArn: xml("Arn", role),
    RoleSessionName: "node",
  });
  return {
    AccessKeyId: xml("AccessKeyId", session),
    SecretAccessKey: xml("SecretAccessKey", session),
    Token: xml("SessionToken", session),
  };
}

async function findTools(context: TestContext) {
  if (process.getuid?.() !== 0)
    cannotRun(context, "simulated nodes need root, for namespaces and chroot");
  const find = (names: string, PATH = SYSTEM_PATH) =>
    run("bash", ["-ec", `for name in ${names}; do hash $name; done; hash -t $name`], {
      env: { PATH },
    }).then(
      ({ stdout }) => stdout.trim(),
      (error) => cannotRun(context, `simulated nodes lack a program: ${error.stderr}`),
    );
  await find(SYSTEM_TOOLS);
  return {
    etcd: await find("etcd", `${process.env.KUBEBUILDER_ASSETS}:${process.env.PATH}`),
    ignition: await tools(context, "ignition"),
    kubernetes: await tools(context, "kubernetes"),
    moto: await tools(context, "moto"),
  };
}

/** moto with a VPC, and a bridge in a namespace of its own for simulated nodes to share. */
export async function startLab(context: TestContext) {
  const found = await findTools(context);
  const folder = scratch();
  // Ignition writes a user's SSH keys as that user.
  chmodSync(folder, 0o755);
  const bridge = await Sandbox.start().catch((error) => cannotRun(context, String(error)));
  context.onTestFinished(() => bridge[Symbol.asyncDispose]());
  await bridge.ip("link add bridge0 up type bridge");
  const moto = await startMoto(found.moto);
  context.onTestFinished(() => moto.stop());

  const ec2 = (Action: string, parameters = {}) => moto.query("ec2", { Action, ...parameters });
  const VpcId = xml("vpcId", await ec2("CreateVpc", { CidrBlock: "10.1.0.0/16" }));
  const subnet = await ec2("CreateSubnet", {
    VpcId,
    CidrBlock: "10.1.0.0/24",
    AvailabilityZone: ZONE,
  });
  const SubnetId = xml("subnetId", subnet);
  const credentials = {
    master: await credentialsFor(moto, "master"),
    worker: await credentialsFor(moto, "worker"),
  };
  const named = async (id: string, name: string) => {
    await ec2("CreateTags", { "ResourceId.1": id, "Tag.1.Key": "Name", "Tag.1.Value": name });
    return id;
  };

  return {
    moto,
    ec2,
    etcdVersion: /Version: (\S+)/.exec((await run(found.etcd, ["--version"])).stdout)?.[1],

    /** What a user's own tools make for a master. */
    async createMasterResources(prefix: string, PrivateIpAddress: string) {
      const eni = await ec2("CreateNetworkInterface", { SubnetId, PrivateIpAddress });
      const volume = await ec2("CreateVolume", { AvailabilityZone: ZONE, Size: "1" });
      return {
        eni: await named(xml("networkInterfaceId", eni), `${prefix}-eni`),
        volume: await named(xml("volumeId", volume), `${prefix}-etcd`),
      };
    },

    /** Starts an instance. The first address is its own; the others belong to interfaces to come. */
    async startNode(name: string, role: "master" | "worker", addresses: string[]) {
      const launch = {
        ImageId: "ami-0",
        MinCount: "1",
        MaxCount: "1",
        InstanceType: "m5.large",
        SubnetId,
      };
      const node = await SimulatedNode.start({
        folder: join(folder, name),
        tools: found,
        motoPort: moto.port,
        metadata: {
          "instance-id": xml(
            "instanceId",
            await ec2("RunInstances", { ...launch, PrivateIpAddress: addresses[0] }),
          ),
          "instance-type": launch.InstanceType,
          "local-hostname": name,
          "local-ipv4": addresses[0],
          "placement/availability-zone": ZONE,
          "iam/security-credentials/": role,
          [`iam/security-credentials/${role}`]: JSON.stringify(credentials[role]),
        },
      });
      context.onTestFinished(() => node[Symbol.asyncDispose]());
      await bridge.ip(
        `link add ${name} up master bridge0 type veth peer name eth0 netns ${node.sandbox.pid}`,
      );
      for (const address of addresses) await node.sandbox.ip(`address add ${address}/24 dev eth0`);
      await node.sandbox.ip("link set eth0 up");
      return node;
    },
  };
}
