import { CNI_PATH, ETCD_DEVICE, MASTER_PATH, STATE_PATH } from "./paths.ts";
import { KUBEADM_CONFIG, script } from "./scripts.ts";

export const attach = script(
  "attach",
  String.raw`
instance=$(metadata instance-id)

# claim DESCRIBE ID_ELEMENT NAME: prints the description of the one resource with this Name tag.
# What another instance holds is waited for, never taken from it.
claim() {
  local found holder
  found=$(ec2 "$1" Filter.1.Name=tag:Name "Filter.1.Value.1=$3")
  [ "$(xml "$2" "$found" | wc -l)" = 1 ] || fail "exactly one resource must have the Name tag $3"
  holder=$(xml instanceId "$found")
  [ -z "$holder" ] || [ "$holder" = "$instance" ] || fail "$3 is still attached to $holder"
  printf '%s\n' "$found"
}

eni=$(claim DescribeNetworkInterfaces networkInterfaceId "$(jq -r .eniName ${MASTER_PATH})")
volume=$(claim DescribeVolumes volumeId "$(jq -r .etcdVolumeName ${MASTER_PATH})")
volume_id=$(xml volumeId "$volume")
eni_ip=$(xml privateIpAddress "$eni" | sed -n 1p)

# Replies must leave by the interface that they came in on, so it has a route table of its own.
mkdir -p /etc/systemd/network
cat >/etc/systemd/network/05-keelson-eni.network <<NETWORK
[Match]
MACAddress=$(xml macAddress "$eni")

[Network]
DHCP=ipv4

[DHCPv4]
RouteTable=10001

[RoutingPolicyRule]
From=$eni_ip/32
Table=10001
Priority=2000
NETWORK
networkctl reload
echo "$eni_ip" >${STATE_PATH}/eni-ip

[ -n "$(xml instanceId "$eni")" ] || ec2 AttachNetworkInterface DeviceIndex=1 \
  "InstanceId=$instance" "NetworkInterfaceId=$(xml networkInterfaceId "$eni")" >/dev/null
[ -n "$(xml instanceId "$volume")" ] || ec2 AttachVolume Device=${ETCD_DEVICE} \
  "InstanceId=$instance" "VolumeId=$volume_id" >/dev/null

device=/dev/disk/by-id/nvme-Amazon_Elastic_Block_Store_$(tr -d - <<<"$volume_id")
[ -e "$device" ] || device=${ETCD_DEVICE}
# blkid gives the same answer for a device that it cannot read as for a blank one.
head -c 1M "$device" >/dev/null || fail "waiting for $volume_id to appear as a device"

status=0
signature=$(blkid -p -o export "$device") || status=$?
if [ "$status" = 2 ]; then
  mkfs.ext4 -q -L etcd "$device"
elif ! grep -qx TYPE=ext4 <<<"$signature" || ! grep -qx LABEL=etcd <<<"$signature"; then
  fail "$volume_id holds something other than ext4 with the label etcd, and is left as it is"
fi
`,
);

export const controlPlane = script(
  "control-plane",
  String.raw`
phase() { kubeadm init phase "$@" --config ${KUBEADM_CONFIG}; }

phase certs all
phase kubeconfig all
phase etcd local
phase control-plane all
phase kubelet-start
`,
);

/** Every master runs all of it, so no master has to be first. */
export const configureCluster = script(
  "configure-cluster",
  String.raw`
phase() { kubeadm init phase "$@" --config ${KUBEADM_CONFIG}; }
export KUBECONFIG=/etc/kubernetes/super-admin.conf

kubectl get --raw /readyz --request-timeout 10s >/dev/null || fail "waiting for the API server"
phase upload-config all
phase bootstrap-token
phase mark-control-plane
phase kubelet-finalize all
phase addon all
kubectl apply --server-side --force-conflicts --field-manager keelson -f ${CNI_PATH}
`,
);
