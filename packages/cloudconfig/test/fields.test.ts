import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { folderStore, TCCPN, TCNP } from "../src/index.ts";
import {
  configFor,
  fileOf,
  jsonOf,
  keys,
  nodeCluster,
  nodePool,
  plan,
  sshKey,
} from "./support/objects.ts";
import { scratch } from "../../../tooling/e2e/tools.ts";

const kubeadm = (planned, index = 0) => jsonOf(planned, "/etc/keelson/kubeadm.json")[index];
const shared = ({ master }) => kubeadm(master, 1);
const flags = (args) => args.map(({ name, value }) => `--${name}=${value}`);
const apiFlags = (plans) => flags(shared(plans).apiServer.extraArgs).slice(1);
const cri = ({ worker }) =>
  parseToml(fileOf(worker, "/etc/containerd/config.toml")).plugins["io.containerd.grpc.v1.cri"];
const cniItem = ({ master }, kind) =>
  jsonOf(master, "/etc/keelson/aws-cni.json").items.find((item) => item.kind === kind);
const cniPod = (plans) => cniItem(plans, "DaemonSet").spec.template.spec;
const cniImages = (plans) =>
  [...cniPod(plans).initContainers, ...cniPod(plans).containers].map(({ image }) => image);
const cniEnv = (plans) =>
  Object.fromEntries(cniPod(plans).containers[0].env.map(({ name, value }) => [name, value]));
const settings = (planned) => jsonOf(planned, "/etc/keelson/node.json");
const unitNames = (planned) => planned.contents().sections.systemd.units.map(({ name }) => name);

const hubSecret = { kind: "Secret", metadata: { name: "hub" }, stringData: { token: "me:pass\n" } };
const mirrors = ["https://z.example.com", "https://a.example.com/cache"];
const comment = "laptop, at home";

const FIELDS = [
  {
    config: { apiExtraArgs: ["--v=2", "--v=3", "--profiling"] },
    cluster: { controlPlane: { apiExtraArgs: ["--v=2", "--v=3", "--profiling"] } },
    read: apiFlags,
    expected: ["--v=2", "--v=3", "--profiling=true"],
  },
  {
    config: { calicoSubnet: "10.2.0.0", calicoCIDR: 15 },
    cluster: { network: { podCIDR: "10.2.0.0/15" } },
    read: (plans) => shared(plans).networking.podSubnet,
    expected: "10.2.0.0/15",
  },
  {
    config: { calicoMTU: 1430 },
    cluster: { network: { mtu: 1430 } },
    read: (plans) => cniEnv(plans).AWS_VPC_ENI_MTU,
    expected: "1430",
  },
  {
    config: { clusterIPRange: "172.31.0.0/16" },
    cluster: { network: { serviceCIDR: "172.31.0.0/16" } },
    read: (plans) => shared(plans).networking.serviceSubnet,
    expected: "172.31.0.0/16",
  },
  {
    config: { clusterDomain: "prod.internal" },
    cluster: { network: { clusterDomain: "prod.internal" } },
    read: (plans) => shared(plans).networking.dnsDomain,
    expected: "prod.internal",
  },
  {
    config: { dockerDaemonCIDR: "172.18.0.1/16" },
    cluster: { network: { dockerBridgeCIDR: "172.18.0.1/16" } },
    read: ({ worker }) => jsonOf(worker, "/etc/docker/daemon.json").bip,
    expected: "172.18.0.1/16",
  },
  {
    config: { dockerhubToken: "me:pass" },
    cluster: { registry: { dockerhubToken: { secret: "hub" } } },
    read: ({ worker }) => jsonOf(worker, "/var/lib/kubelet/config.json")?.auths,
    expected: { "https://index.docker.io/v1/": { auth: btoa("me:pass") } },
  },
  {
    config: { externalSNAT: false },
    cluster: { awsCNI: { externalSNAT: false } },
    read: (plans) => [
      cniEnv(plans).AWS_VPC_K8S_CNI_EXTERNALSNAT,
      cniEnv(plans).AWS_VPC_K8S_CNI_RANDOMIZESNAT,
    ],
    expected: ["false", "none"],
  },
  {
    config: { imagePullProgressDeadline: "90s" },
    cluster: { registry: { pullProgressDeadline: "90s" } },
    read: (plans) => cri(plans).image_pull_progress_timeout,
    expected: "90s",
  },
  {
    config: { kubeletExtraArgs: ["--v=4"] },
    cluster: { kubeletExtraArgs: ["--v=4"] },
    read: ({ master, worker }) =>
      [master, worker].map((node) => flags(kubeadm(node).nodeRegistration.kubeletExtraArgs).at(-1)),
    expected: ["--v=4", "--v=4"],
  },
  {
    config: { networkSetupDockerImage: "example.com/setup:1" },
    cluster: { network: { setupImage: "example.com/setup:1" } },
    read: ({ worker }) => [
      settings(worker).networkSetupImage,
      unitNames(worker).includes("keelson-network-setup.service"),
    ],
    expected: ["example.com/setup:1", true],
  },
  {
    config: { podInfraContainerImage: "example.com/pause:3" },
    cluster: { registry: { pauseImage: "example.com/pause:3" } },
    read: (plans) => cri(plans).sandbox_image,
    expected: "example.com/pause:3",
  },
  {
    config: { registryDomain: "example.com/k8s" },
    cluster: { registry: { domain: "example.com/k8s" } },
    read: (plans) =>
      [shared(plans).imageRepository, cri(plans).sandbox_image, ...cniImages(plans)].map(
        (image) => image.split(":")[0],
      ),
    expected: ["", "/pause", "/amazon-k8s-cni-init", "/amazon-k8s-cni"].map(
      (name) => `example.com/k8s${name}`,
    ),
  },
  {
    config: { registryMirrors: mirrors },
    cluster: { registry: { mirrors } },
    read: ({ worker }) =>
      Object.keys(
        parseToml(fileOf(worker, "/etc/containerd/certs.d/docker.io/hosts.toml") ?? "").host ?? {},
      ),
    expected: mirrors,
  },
  {
    config: { sshUserList: `ops:${sshKey(1, comment)}, ops:${sshKey(2)}` },
    cluster: {
      ssh: {
        users: [sshKey(2), sshKey(1, comment)].map((publicKey) => ({ name: "ops", publicKey })),
      },
    },
    read: ({ worker }) => worker.contents().sections.passwd.users,
    expected: [
      { name: "ops", groups: ["sudo"], sshAuthorizedKeys: [sshKey(1, comment), sshKey(2)] },
    ],
  },
  {
    config: { ssoPublicKey: sshKey(3) },
    cluster: { ssh: { certificateAuthority: `${sshKey(3)}\n` } },
    read: ({ worker }) =>
      fileOf(
        worker,
        fileOf(worker, "/etc/ssh/sshd_config.d/20-keelson.conf")?.match(
          /^TrustedUserCAKeys (.*)/,
        )[1],
      ),
    expected: `${sshKey(3)}\n`,
  },
];

describe("Config's settings", () => {
  test.for(FIELDS.map((field) => [Object.keys(field.config).join(" and "), field]))(
    "%s has its effect, as a default and through the NodeCluster",
    async ([, { config, cluster, read, expected }]) => {
      expect(read(await plan())).not.toEqual(expected);
      expect(read(await plan({ config }))).toEqual(expected);
      expect(read(await plan({ cluster, secrets: [hubSecret] }))).toEqual(expected);
    },
  );

  test("the NodeCluster overrides a default", async () => {
    const plans = await plan({
      config: { externalSNAT: false },
      cluster: { awsCNI: { externalSNAT: true } },
    });
    expect(cniEnv(plans)).toMatchObject({
      AWS_VPC_K8S_CNI_EXTERNALSNAT: "true",
      AWS_VPC_K8S_CNI_RANDOMIZESNAT: "prng",
    });
  });

  test("ignitionPath's fragments merge in name order, before those of the objects", async () => {
    const ignitionPath = scratch();
    const writing = (inline, ...paths) => ({
      storage: { files: paths.map((path) => ({ path, contents: { inline } })) },
    });
    writeFileSync(join(ignitionPath, "20.ign"), JSON.stringify(writing("second", "/b", "/c")));
    writeFileSync(join(ignitionPath, "10.json"), JSON.stringify(writing("first", "/a", "/b")));
    writeFileSync(join(ignitionPath, "30.yaml"), "systemd: # left empty\n");
    const { master, worker } = await plan({
      config: { ignitionPath },
      pool: { fragments: [writing("pool", "/c")] },
    });
    expect(["/a", "/b", "/c"].map((path) => fileOf(worker, path))).toEqual([
      "first",
      "second",
      "pool",
    ]);
    expect(fileOf(master, "/c")).toBe("second");
  });
});

describe("Config's collaborators", () => {
  test("masters get the certificates and random keys", async () => {
    const { master, worker } = await plan();
    const pki = (name) => fileOf(master, `/etc/kubernetes/pki/${name}`);
    expect(["ca.crt", "etcd/ca.key", "front-proxy-ca.crt", "sa.key"].map(pki)).toEqual(
      ["ca.crt", "etcd-ca.key", "front-proxy-ca.crt", "sa.key"].map((name) => keys[name]),
    );
    expect(pki("encryption.json")).toContain(keys["encryption.key"]);
    const { token } = kubeadm(worker).discovery.bootstrapToken;
    expect(kubeadm(master).bootstrapTokens).toEqual([{ token, ttl: "0s" }]);
  });

  test("a new token generation gives every node a new token", async () => {
    const token = ({ worker }) => kubeadm(worker).discovery.bootstrapToken.token.split(".");
    const rotated = await plan({ cluster: { kubernetes: { bootstrapTokenGeneration: 2 } } });
    expect(token(rotated)[0]).toBe("k00002");
    expect(token(rotated)[1]).not.toBe(token(await plan())[1]);
    expect(kubeadm(rotated.master).bootstrapTokens[0].token).toBe(token(rotated).join("."));
  });

  test("cloudTags, haMaster and images can be replaced", async () => {
    const sysext = { url: "https://example.com/k.raw", sha256: "b".repeat(64) };
    const images = {
      kubernetesVersion: "v1.35.0",
      etcdVersion: "3.6.6-0",
      awsCNIVersion: "v9",
      sysext,
    };
    const config = {
      cloudTags: { tagsOf: () => ({ b: "2", a: "1" }) },
      haMaster: { mastersOf: () => [{ id: 0, availabilityZone: "eu-west-1c" }] },
      images: { imagesOf: () => images },
    };
    const plans = await plan({ config });
    expect(cniEnv(plans).ADDITIONAL_ENI_TAGS).toBe('{"a":"1","b":"2"}');
    expect(plans.worker.tags).toEqual({ a: "1", b: "2" });
    expect(plans.masters.map(({ name }) => name)).toEqual(["cluster-prod-tccpn-0"]);
    expect(shared(plans)).toMatchObject({
      kubernetesVersion: "v1.35.0",
      etcd: { local: { imageTag: "3.6.6-0" } },
    });
    expect(plans.worker.contents().sections.storage.files).toContainEqual(
      expect.objectContaining({
        contents: { source: sysext.url, verification: { hash: `sha256-${sysext.sha256}` } },
      }),
    );
  });

  test("event and logger hear of uploads and waits", async () => {
    const heard = [];
    const event = {
      normal: (reason) => heard.push(reason),
      warning: (reason) => heard.push(reason),
    };
    const config = configFor([], { event, logger: { info: (_, message) => heard.push(message) } });
    const masters = new TCCPN({ config });
    await masters.publish((await masters.plan(nodeCluster()))[0], folderStore(scratch()));
    await expect(new TCNP({ config }).newPaths(nodePool())).rejects.toMatchObject({
      name: "NotReadyError",
    });
    expect(heard).toEqual([
      "Uploaded",
      "stored a config",
      "ClusterMissing",
      "NodePool general: spec.cluster: no NodeCluster prod",
    ]);
  });
});

describe("TemplateData", () => {
  test("the CNI gets its version and address targets", async () => {
    expect(cniEnv(await plan())).toMatchObject({ MINIMUM_IP_TARGET: "40", WARM_IP_TARGET: "10" });
    const plans = await plan({
      cluster: { awsCNI: { version: "v2", minimumIPTarget: 0, warmIPTarget: 3 } },
    });
    expect(cniEnv(plans)).toMatchObject({ MINIMUM_IP_TARGET: "0", WARM_IP_TARGET: "3" });
    expect(cniImages(plans).map((image) => image.split(":")[1])).toEqual(["v2", "v2"]);
  });

  test("prefix mode drops the targets and gives workers 110 pods", async () => {
    const plans = await plan({ cluster: { awsCNI: { prefixDelegation: true } } });
    expect(cniEnv(plans)).toMatchObject({
      ENABLE_PREFIX_DELEGATION: "true",
      WARM_PREFIX_TARGET: "1",
    });
    expect(Object.keys(cniEnv(plans)).join()).not.toContain("IP_TARGET");
    expect([settings(plans.worker).maxPods, settings(plans.master).maxPods]).toEqual([
      110,
      undefined,
    ]);
  });

  test("the region chooses the endpoints, and China has its own", async () => {
    expect(settings((await plan()).worker)).toMatchObject({
      region: "eu-west-1",
      endpoints: {
        kms: "https://kms.eu-west-1.amazonaws.com",
        ec2: "https://ec2.eu-west-1.amazonaws.com",
      },
    });
    const china = await plan({
      cluster: {
        region: "cn-north-1",
        controlPlane: { availabilityZones: ["cn-north-1a"] },
        irsa: {},
        storage: { bucket: "configs", kmsKey: "arn:aws-cn:kms:cn-north-1:1:key/a" },
      },
    });
    expect(settings(china.worker).endpoints.kms).toBe("https://kms.cn-north-1.amazonaws.com.cn");
    expect(apiFlags(china)).toEqual([
      "--service-account-issuer=https://s3.cn-north-1.amazonaws.com.cn/configs-oidc-pod-identity-v2",
      "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
      "--api-audiences=https://kubernetes.default.svc.cluster.local,sts.amazonaws.com.cn",
    ]);
  });

  test("each master has its own ID, zone, names and etcd member", async () => {
    const { masters } = await plan();
    expect(masters.map(({ master }) => `${master.id} ${master.availabilityZone}`)).toEqual([
      "1 eu-west-1a",
      "2 eu-west-1b",
      "3 eu-west-1a",
    ]);
    const master = masters[1];
    expect(jsonOf(master, "/etc/keelson/master.json")).toEqual({
      eniName: "prod-master2-eni",
      etcdVolumeName: "prod-master2-etcd",
    });
    expect(flags(kubeadm(master).nodeRegistration.kubeletExtraArgs)).toEqual([
      "--node-labels=keelson.dev/master-id=2",
    ]);
    const { controlPlaneEndpoint, etcd } = shared({ master });
    expect(controlPlaneEndpoint).toBe("api.prod.k8s.example.com:443");
    expect(etcd.local.serverCertSANs).toEqual([
      "etcd2.prod.k8s.example.com",
      "etcd.prod.k8s.example.com",
    ]);
    expect(flags(etcd.local.extraArgs)).toContain("--name=etcd2");
  });

  test("a master's kubelet waits for its volume, and the volume for its attachment", async () => {
    const { units } = (await plan()).master.contents().sections.systemd;
    const textOf = (name) => JSON.stringify(units.find((unit) => unit.name === name));
    expect(textOf("kubelet.service")).toContain(
      String.raw`Requires=var-lib-etcd.mount\nAfter=var-lib-etcd.mount`,
    );
    expect(textOf("var-lib-etcd.mount")).toContain(
      String.raw`Requires=keelson-attach.service\nAfter=keelson-attach.service`,
    );
  });
});

test("OIDC flags are set only if given, ahead of the extra arguments", async () => {
  const oidc = { issuerURL: "https://id.example.com", clientID: "k8s", groupsClaim: "groups" };
  expect(
    apiFlags(await plan({ cluster: { oidc, controlPlane: { apiExtraArgs: ["--v=2"] } } })),
  ).toEqual([
    "--oidc-client-id=k8s",
    "--oidc-issuer-url=https://id.example.com",
    "--oidc-groups-claim=groups",
    "--v=2",
  ]);
});

test("a pool chooses its architecture and pod limit, and can wait for a cloud provider", async () => {
  const sysext = { amd64: { sha256: "a".repeat(64) }, arm64: { sha256: "b".repeat(64) } };
  const cluster = { kubernetes: { sysext, externalCloudProvider: true } };
  const { worker } = await plan({ cluster, pool: { architecture: "arm64", maxPods: 20 } });
  expect(JSON.stringify(worker.contents().sections)).toContain("kubernetes-v1.34.3-arm64.raw");
  expect(settings(worker).maxPods).toBe(20);
  expect(flags(kubeadm(worker).nodeRegistration.kubeletExtraArgs)).toContain(
    "--cloud-provider=external",
  );
});
