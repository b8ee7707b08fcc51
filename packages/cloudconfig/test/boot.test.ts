// Real rendered configs on simulated machines: real Ignition, scripts, kubeadm, etcd, API servers
// and kubelet. AWS is moto, and the test plays systemd and the container runtime.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseManifests } from "@keelson/apply/manifests";
import { eventually } from "@keelson/testing";
import { expect, onTestFinished, test } from "vitest";
import { createAws } from "../src/aws/index.ts";
import { TCCPN, TCNP, userDataFor } from "../src/index.ts";
import { labEndpoints, labSysext, startLab } from "./support/lab.ts";
import { REGION, xml } from "./support/moto.ts";
import type { SimulatedNode } from "./support/node.ts";
import {
  configFor,
  keys,
  localKeys,
  nodeCluster,
  nodePool,
  plan,
  sshKey,
} from "./support/objects.ts";

const blankVolume = Buffer.alloc(8 * 2 ** 20);
const kubectl = (node: SimulatedNode, command: string, kubeconfig = "super-admin.conf") =>
  node.exec(
    "kubectl",
    `--kubeconfig=/etc/kubernetes/${kubeconfig}`,
    "--request-timeout=20s",
    ...command.split(" "),
  );

async function expectValidUnits(node: SimulatedNode) {
  const units = readdirSync(join(node.root, "etc/systemd/system")).filter((name) =>
    /^(keelson|var|hello).*[^d]$/.test(name),
  );
  expect(units).toContain("keelson-unseal.service");
  const verify = ["verify", `--root=${node.root}`, "--man=no", "--recursive-errors=no"];
  const output = await node.sandbox.exec(
    "systemd-analyze",
    ...verify,
    ...units,
    "kubelet.service",
    "containerd.service",
  );
  expect(output).toBe("");
}

/** Runs the command of a static pod and restarts it, as the kubelet would. */
function startPod(node: SimulatedNode, name: string) {
  const [{ object }] = parseManifests(node.read(`etc/kubernetes/manifests/${name}.yaml`), name);
  const restarting = 'until "$@"; do sleep 1; done';
  return node.background("bash", "-c", restarting, name, ...object.spec.containers[0].command);
}

async function publishConfigs(lab, cluster, pool) {
  await lab.moto.createBucket("configs");
  await lab.moto.createKey("alias/prod");
  const aws = createAws(lab.moto.options);
  onTestFinished(() => aws.close());
  const store = aws.store({ region: REGION, bucket: "configs" });
  const config = configFor([cluster], {
    encrypter: aws.encrypter(),
    dockerhubToken: "user:password",
  });
  const [masters, workers] = [new TCCPN({ config }), new TCNP({ config })];
  const plans = [...(await masters.plan(cluster)), ...(await workers.plan(pool))];
  const publish = async (planned) => [
    (await masters.publish(planned, store)).userData,
    await store.read(planned.path),
  ];
  return Promise.all(plans.map(publish));
}

test(
  "three masters form a cluster in any order, and a worker joins it",
  { timeout: 600_000 },
  async (context) => {
    const lab = await startLab(context);
    const cluster = nodeCluster({
      kubernetes: { sysext: labSysext, etcdVersion: `${lab.etcdVersion}-0` },
      controlPlane: { apiExtraArgs: ["--audit-log-maxage=7"] },
      network: {
        podCIDR: "10.2.0.0/16",
        serviceCIDR: "10.96.0.0/16",
        setupImage: "example.com/setup:1",
      },
      awsCNI: { podSubnets: [{ availabilityZone: "eu-west-1a", subnet: "subnet-0a" }] },
      irsa: { issuer: "https://oidc.example.com" },
      ssh: { users: [{ name: "ops", publicKey: sshKey(1) }], certificateAuthority: sshKey(2) },
      nodeEndpoints: labEndpoints,
    });
    const hello = {
      name: "hello.service",
      enabled: true,
      contents: "[Service]\nExecStart=/usr/bin/true\n",
    };
    const pool = nodePool({
      labels: { tier: "general" },
      taints: [{ key: "dedicated", value: "batch", effect: "NoSchedule" }],
      kubeletExtraArgs: ["--eviction-hard=memory.available<5%"],
      fragments: [{ systemd: { units: [hello] } }],
    });
    const configs = await publishConfigs(lab, cluster, pool);

    const ids = [1, 2, 3];
    const masters: SimulatedNode[] = [];
    const resources = [];
    for (const id of ids) {
      resources.push(await lab.createMasterResources(`prod-master${id}`, `10.1.0.1${id}`));
      masters.push(
        await lab.startNode(`master${id}`, "master", [`10.1.0.2${id}`, `10.1.0.1${id}`]),
      );
    }
    const worker = await lab.startNode("worker", "worker", ["10.1.0.30"]);
    await lab.moto.checkRequests(true);

    const members = ids.map((id) => `10.1.0.1${id} etcd${id}.prod.k8s.example.com\n`).join("");
    await Promise.all(
      [...masters, worker].map(async (node, index) => {
        await node.ignite(...configs[index]);
        // In place of a load balancer, nodes reach different masters.
        const api = `10.1.0.1${ids[index] ?? 2} api.prod.k8s.example.com`;
        node.write("etc/hosts", `127.0.0.1 localhost\n${members}${api}\n`);
        await node.step("unseal");
      }),
    );
    await expectValidUnits(masters[0]);
    await expectValidUnits(worker);
    expect(masters[0].read("etc/kubernetes/pki/ca.key")).toBe(keys["ca.key"]);
    expect(statSync(join(masters[0].root, "etc/kubernetes/pki/ca.key")).mode & 0o777).toBe(0o600);
    expect(existsSync(join(worker.root, "etc/kubernetes/pki"))).toBe(false);
    expect(worker.read("etc/group")).toContain("sudo:x:27:ops");
    expect(worker.read("home/ops/.ssh/authorized_keys.d/ignition")).toContain(sshKey(1));
    await worker.step("network-setup");
    expect(worker.read("calls")).toMatch(/ctr run .*--net-host .*example.com\/setup:1/);

    const logs = [];
    for (const node of [masters[2], masters[0], masters[1]]) {
      node.write("dev/xvdh", blankVolume);
      for (const step of ["attach", "prepare", "control-plane"]) await node.step(step);
      logs.push(startPod(node, "etcd"));
    }
    logs.push(...masters.map((node) => startPod(node, "kube-apiserver")));
    context.onTestFailed(() => console.error(logs.map((log) => log()).join("\n-----\n")));

    await lab.moto.checkRequests(false);
    for (const [index, { eni, volume }] of resources.entries()) {
      const instance = masters[index].options.metadata["instance-id"];
      const attachedEni = await lab.ec2("DescribeNetworkInterfaces", {
        "NetworkInterfaceId.1": eni,
      });
      const attachedVolume = await lab.ec2("DescribeVolumes", { "VolumeId.1": volume });
      expect([xml("instanceId", attachedEni), xml("deviceIndex", attachedEni)]).toEqual([
        instance,
        "1",
      ]);
      expect([xml("instanceId", attachedVolume), xml("device", attachedVolume)]).toEqual([
        instance,
        "/dev/xvdh",
      ]);
    }

    const patiently = { timeoutMs: 150_000 };
    const probe = (node) =>
      node.exec(
        "curl",
        "-fsS",
        "-m5",
        "--cacert",
        "/etc/kubernetes/pki/ca.crt",
        "https://api.prod.k8s.example.com/readyz",
      );
    for (const node of masters) await eventually(() => probe(node), patiently);
    logs.push(startPod(masters[0], "kube-controller-manager"));
    // Without a container runtime no kubelet gets as far as registering its Node.
    const nodes = ids.map((id) => ({
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: `master${id}`, labels: { "kubernetes.io/hostname": `master${id}` } },
    }));
    masters[0].write(
      "nodes.json",
      JSON.stringify({ apiVersion: "v1", kind: "List", items: nodes }),
    );
    await kubectl(masters[0], "create -f /nodes.json");
    await Promise.all(
      masters.map((node) => eventually(() => node.step("configure-cluster"), patiently)),
    );

    expect(
      await kubectl(masters[2], "get nodes -l node-role.kubernetes.io/control-plane -o name"),
    ).toBe("node/master1\nnode/master2\nnode/master3\n");
    expect(await kubectl(masters[1], "get -n kube-system daemonsets,eniconfigs -o name")).toMatch(
      /aws-node\n.*kube-proxy\n.*eu-west-1a\n/,
    );
    expect(
      await kubectl(
        masters[1],
        "get -n kube-system service kube-dns -o jsonpath={.spec.clusterIP}",
      ),
    ).toBe("10.96.0.10");
    expect(masters[0].read("var/lib/kubelet/kubeadm-flags.env")).toContain("--max-pods=9");

    await kubectl(masters[0], "create secret generic probe --from-literal=key=not-in-clear");
    expect(await kubectl(masters[2], "get secret probe -o jsonpath={.data.key}")).toBe(
      btoa("not-in-clear"),
    );
    const log = ["-r", "/var/lib/etcd/member/wal"];
    await masters[0].exec("grep", "-q", "k8s:enc:secretbox:v1:key1", ...log);
    await expect(masters[0].exec("grep", "-q", "not-in-clear", ...log)).rejects.toThrow(
      "Command failed",
    );

    await worker.step("prepare");
    const joining = worker.exec("/opt/keelson/run-step", "join");
    joining.catch(() => {});
    await eventually(() => worker.read("calls").includes("systemctl restart kubelet"), patiently);
    const flags = /KUBELET_KUBEADM_ARGS="(.*)"/
      .exec(worker.read("var/lib/kubelet/kubeadm-flags.env"))[1]
      .split(" ");
    expect(flags).toEqual(
      expect.arrayContaining([
        "--max-pods=18",
        "--node-ip=10.1.0.30",
        "--register-with-taints=dedicated=batch:NoSchedule",
      ]),
    );
    logs.push(
      worker.background(
        "kubelet",
        "--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf",
        "--kubeconfig=/etc/kubernetes/kubelet.conf",
        "--config=/var/lib/kubelet/config.yaml",
        // Otherwise it would exit for want of a runtime before it asked for its certificate.
        "--rotate-certificates=false",
        ...flags,
      ),
    );
    await eventually(() => existsSync(join(worker.root, "var/lib/keelson/join.done")), patiently);
    await joining;
    const identity = await eventually(() => kubectl(worker, "auth whoami", "kubelet.conf"));
    expect(identity).toContain("system:node:worker");

    await masters[2][Symbol.asyncDispose]();
    await eventually(
      () => kubectl(masters[0], "annotate --overwrite secret probe survives=yes"),
      patiently,
    );
    expect(
      await kubectl(masters[1], "get secret probe -o jsonpath={.metadata.annotations.survives}"),
    ).toBe("yes");
  },
);

test("a node refuses altered configs, wrong keys and volumes that are not its to take", async (context) => {
  const lab = await startLab(context);
  const spec = {
    kubernetes: { sysext: labSysext },
    controlPlane: { replicas: 1 },
    nodeEndpoints: labEndpoints,
  };
  const [[userData, config]] = await publishConfigs(lab, nodeCluster(spec), nodePool());
  const node = await lab.startNode("first", "master", ["10.1.0.20"]);
  const second = await lab.startNode("second", "master", ["10.1.0.21"]);

  await expect(node.ignite(userData, config.replace("420", "438"))).rejects.toThrow(
    /hash verification failed/,
  );
  await node.ignite(userData, config);
  await expectValidUnits(node);
  node.write("etc/systemd/system/kubelet.service.d/misspelt.conf", "[Service]\nRestrat=always\n");
  await expect(expectValidUnits(node)).rejects.toThrow("Restrat");

  await expect(node.step("attach")).rejects.toThrow(
    "exactly one resource must have the Name tag prod-master0-eni",
  );
  await lab.createMasterResources("prod-master0", "10.1.0.10");
  await expect(node.step("attach")).rejects.toThrow("to appear as a device");

  node.write("dev/xvdh", blankVolume);
  await node.exec("mkfs.ext4", "-q", "-L", "photos", "/dev/xvdh");
  await expect(node.step("attach")).rejects.toThrow("left as it is");
  node.write("dev/xvdh", blankVolume);
  await node.step("attach");
  const formatted = await node.exec("blkid", "-p", "/dev/xvdh");
  expect(formatted).toContain('LABEL="etcd"');
  await node.step("attach");
  expect(await node.exec("blkid", "-p", "/dev/xvdh")).toBe(formatted);
  expect(node.read("etc/systemd/network/05-keelson-eni.network")).toContain("From=10.1.0.10/32");

  await lab.moto.checkRequests(true);
  const { metadata } = node.options;
  const role = "iam/security-credentials/master";
  const credentials = metadata[role];
  metadata[role] = JSON.stringify({ ...JSON.parse(credentials), SecretAccessKey: "wrong" });
  await expect(node.step("unseal")).rejects.toThrow("SignatureDoesNotMatch");
  metadata[role] = credentials;
  await node.exec("truncate", "-s", "-1", "/etc/keelson/secrets.enc");
  await expect(node.step("unseal")).rejects.toThrow("InvalidCiphertext");

  const local = await (await plan({ cluster: spec })).master.render();
  await second.ignite(userDataFor("file:///config", local), local);
  await expect(second.step("attach")).rejects.toThrow(
    `still attached to ${metadata["instance-id"]}`,
  );
  await expect(second.step("unseal")).rejects.toThrow(
    "waiting for this role's key at /etc/keelson/local.key",
  );
  second.write("etc/keelson/local.key", localKeys.tcnp);
  await expect(second.step("unseal")).rejects.toThrow("the key does not open");
  second.write("etc/keelson/local.key", `${localKeys.tccpn}\r\n`);
  await second.step("unseal");
  expect(second.read("etc/kubernetes/pki/sa.key")).toBe(keys["sa.key"]);

  rmSync(join(second.root, "etc/kubernetes"), { recursive: true });
  await second.exec("truncate", "-s", "+1", "/etc/keelson/secrets.enc");
  await expect(second.step("unseal")).rejects.toThrow("the key does not open");
  expect(existsSync(join(second.root, "etc/kubernetes"))).toBe(false);
});
