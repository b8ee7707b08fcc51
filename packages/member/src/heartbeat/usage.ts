import { formatQuantity, parseQuantity, type StringMap } from "@keelson/types";
import type { Container, Node, Pod } from "@keelson/types/builtin";

type Amounts = { readonly cpu: bigint; readonly memory: bigint };

const NOTHING: Amounts = { cpu: 0n, memory: 0n };

const amountsOf = (list?: StringMap): Amounts => ({
  cpu: parseQuantity(list?.cpu ?? 0) ?? 0n,
  memory: parseQuantity(list?.memory ?? 0) ?? 0n,
});

const combine = (operation: (a: bigint, b: bigint) => bigint) => (a: Amounts, b: Amounts) => ({
  cpu: operation(a.cpu, b.cpu),
  memory: operation(a.memory, b.memory),
});
const add = combine((a, b) => a + b);
const larger = combine((a, b) => (a > b ? a : b));
const remainder = combine((a, b) => (a > b ? a - b : 0n));

const sum = (lists: (StringMap | undefined)[]) => lists.map(amountsOf).reduce(add, NOTHING);

const format = ({ cpu, memory }: Amounts) => ({
  cpu: formatQuantity(cpu),
  memory: formatQuantity(memory, "binary"),
});

/** What the scheduler reserves for a Pod. */
function requestOf({ spec }: Pod): Amounts {
  const request = (container: Container) => amountsOf(container.resources?.requests);
  let [sidecars, peak] = [NOTHING, NOTHING];
  for (const container of spec?.initContainers ?? []) {
    const running = add(sidecars, request(container));
    peak = larger(peak, running);
    if (container.restartPolicy === "Always") sidecars = running;
  }
  const steady = (spec?.containers ?? []).map(request).reduce(add, sidecars);
  const ofPod = amountsOf(spec?.resources?.requests);
  return add([peak, ofPod].reduce(larger, steady), amountsOf(spec?.overhead));
}

const bare = ({
  apiVersion,
  kind,
  metadata: { name, namespace, uid, resourceVersion },
}: Pod | Node) => ({
  apiVersion,
  kind,
  metadata: { name, namespace, uid, resourceVersion },
});

/** A Pod cut down to what `resourceUsage` reads, so that a cache of all Pods stays small. */
export function slimPod(pod: Pod): Pod {
  return {
    ...bare(pod),
    spec: { containers: [], resources: { requests: format(requestOf(pod)) } },
  };
}

/** The same for a Node. */
export function slimNode(node: Node): Node {
  const { capacity, allocatable } = node.status ?? {};
  return { ...bare(node), status: { capacity, allocatable } };
}

/** The CPU and memory of a cluster with these nodes and these running Pods. */
export function resourceUsage(nodes: readonly Node[], pods: readonly Pod[]) {
  const allocatable = sum(nodes.map((node) => node.status?.allocatable));
  return {
    capacity: format(sum(nodes.map((node) => node.status?.capacity))),
    allocatable: format(allocatable),
    available: format(remainder(allocatable, pods.map(requestOf).reduce(add, NOTHING))),
  };
}
