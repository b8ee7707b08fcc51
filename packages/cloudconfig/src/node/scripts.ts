// The scripts of every node. They are constant: what users write reaches them as JSON, through jq.
import { textFile, type File } from "../ignition.ts";
import {
  ENVELOPE_PATH,
  KUBEADM_PATH,
  LOCAL_KEY_PATH,
  SCRIPTS_PATH,
  SEALED_PATH,
  SETTINGS_PATH,
  STATE_PATH,
} from "./paths.ts";

/** The kubeadm config once `prepare` has added what is known only at boot. */
export const KUBEADM_CONFIG = "/etc/kubernetes/kubeadm.yaml";

export function script(name: string, body: string): File {
  const text = `#!/bin/bash\n# shellcheck source=lib.sh\n. ${SCRIPTS_PATH}/lib.sh\n${body}`;
  return textFile(`${SCRIPTS_PATH}/${name}`, text, 0o755);
}

export const library = textFile(
  `${SCRIPTS_PATH}/lib.sh`,
  String.raw`# shellcheck shell=bash
set -euo pipefail
shopt -s inherit_errexit
mkdir -p ${STATE_PATH}

fail() {
  echo "keelson: $*" >&2
  exit 1
}

setting() { jq -r "$1 // empty" ${SETTINGS_PATH}; }

# Credentials reach curl on standard input, where other processes cannot see them.
metadata() {
  local url token
  url=$(setting .endpoints.metadata)
  token=$(curl -fsS -m 10 --noproxy '*' -X PUT "$url/latest/api/token" \
    -H 'X-aws-ec2-metadata-token-ttl-seconds: 60') || return
  curl -fsS -m 10 --noproxy '*' -K - "$url/latest/meta-data/$1" \
    <<<"header = \"X-aws-ec2-metadata-token: $token\""
}

# aws SERVICE CURL_ARGUMENT...: a request signed with the instance's role.
aws() {
  local service=$1 role login reply
  shift
  role=$(metadata iam/security-credentials/) || return
  login=$(metadata "iam/security-credentials/$role" | jq -r '
    "user = " + (.AccessKeyId + ":" + .SecretAccessKey | tojson),
    "header = " + ("X-Amz-Security-Token: " + .Token | tojson)') || return
  reply=$(curl -sS -m 30 --fail-with-body -K - --aws-sigv4 "aws:amz:$(setting .region):$service" \
    "$@" "$(setting ".endpoints.$service")/" <<<"$login") || {
    echo "keelson: $service refused a request: $reply" >&2
    return 1
  }
  printf '%s\n' "$reply"
}

# ec2 ACTION NAME=VALUE...
ec2() {
  local parameter parameters=()
  for parameter in "Action=$1" Version=2016-11-15 "${"$"}{@:2}"; do
    parameters+=(--data-urlencode "$parameter")
  done
  aws ec2 "${"$"}{parameters[@]}"
}

# xml NAME DOCUMENT: the distinct texts of the elements with this name, in order.
xml() { { grep -o "<$1>[^<]\+" <<<"$2" || true; } | cut -d '>' -f 2 | awk '!seen[$0]++'; }
`,
);

/** Every step can be repeated, so waiting for anything is failing and being run again. */
export const runStep = script(
  "run-step",
  String.raw`
until "${SCRIPTS_PATH}/$1"; do sleep 5; done
sync
touch "${STATE_PATH}/$1.done"
`,
);

export const unseal = script(
  "unseal",
  String.raw`umask 077

decrypt() { openssl enc -d -aes-256-ctr -pbkdf2 -iter 1 -md sha256 -pass fd:3 3<<<"$1"; }

# The hash is part of the context, so an altered file never yields its key.
hash=$(sha256sum <${SEALED_PATH} | cut -d ' ' -f 1)
context=$(jq -cS --arg sha256 "$hash" '{cluster, role, sha256: $sha256}' ${ENVELOPE_PATH})

if [ "$(jq -r .method ${ENVELOPE_PATH})" = kms ]; then
  request=$(jq -c --argjson context "$context" \
    '{CiphertextBlob: .wrappedKey, EncryptionContext: $context}' ${ENVELOPE_PATH})
  key=$(aws kms -d "$request" -H 'Content-Type: application/x-amz-json-1.1' \
    -H 'X-Amz-Target: TrentService.Decrypt' | jq -r .Plaintext)
else
  [ -s ${LOCAL_KEY_PATH} ] || fail "waiting for this role's key at ${LOCAL_KEY_PATH}"
  local_key=$(tr -d '[:space:]' <${LOCAL_KEY_PATH})
  key=$(jq -r .wrappedKey ${ENVELOPE_PATH} | base64 -d | decrypt "$local_key$context" | base64 -w 0)
fi

files=$(decrypt "$key" <${SEALED_PATH} | jq -ce 'arrays' 2>/dev/null) ||
  fail "the key does not open ${SEALED_PATH}: it is another role's, or the file was altered"

jq -r '.[].path' <<<"$files" | while read -r path; do
  mkdir -p "$(dirname "$path")"
  jq -j --arg path "$path" '.[] | select(.path == $path).text' <<<"$files" >"$path.new"
  mv "$path.new" "$path"
done
`,
);

export const prepare = script(
  "prepare",
  String.raw`umask 077

# One address of each interface is the node's own, and some interfaces hold no pods.
pods_for() {
  local limits interfaces addresses pods
  limits=$(ec2 DescribeInstanceTypes "InstanceType.1=$1") || true
  interfaces=$(xml maximumNetworkInterfaces "$limits" | sed -n 1p)
  addresses=$(xml ipv4AddressesPerInterface "$limits" | sed -n 1p)
  if [[ $interfaces/$addresses =~ ^[0-9]+/[0-9]+$ ]]; then
    pods=$(((interfaces - $(setting .reservedInterfaces)) * (addresses - 1)))
    # Pods on the host network need no address, and the control plane has six of them.
    echo $((pods > 110 ? 110 : pods < 6 ? 6 : pods))
  else
    echo "keelson: the limits of $1 are unknown, so the node takes 40 pods" >&2
    echo 40
  fi
}

# A DHCP option set with several domains adds them after a space.
name=$(metadata local-hostname | cut -d ' ' -f 1 | tr '[:upper:]' '[:lower:]')
ip=$(metadata local-ipv4)
zone=$(metadata placement/availability-zone)
instance=$(metadata instance-id)
type=$(metadata instance-type)
pods=$(setting .maxPods)
[ -n "$pods" ] || pods=$(pods_for "$type")
eni_ip=$(cat ${STATE_PATH}/eni-ip 2>/dev/null || true)

mkdir -p "$(dirname ${KUBEADM_CONFIG})"
jq -r --arg name "$name" --arg ip "$ip" --arg zone "$zone" --arg instance "$instance" \
  --arg type "$type" --arg pods "$pods" --arg eni_ip "$eni_ip" '
  .[]
  | if .nodeRegistration then
      .nodeRegistration.name = $name
      | .nodeRegistration.kubeletExtraArgs |= map(
          if .name == "node-labels" then
            .value += ",topology.kubernetes.io/zone=\($zone),node.kubernetes.io/instance-type=\($type)"
          else . end
        ) + [
          {name: "hostname-override", value: $name},
          {name: "node-ip", value: $ip},
          {name: "provider-id", value: "aws:///\($zone)/\($instance)"},
          {name: "max-pods", value: $pods}
        ]
    else . end
  | if .localAPIEndpoint then .localAPIEndpoint.advertiseAddress = $eni_ip else . end
  # etcd checks the address that a peer calls from, and calls leave by the first interface.
  | if .etcd then .etcd.local.peerCertSANs += [$ip] else . end
  | "---", tojson' ${KUBEADM_PATH} >${KUBEADM_CONFIG}
kubeadm config validate --config ${KUBEADM_CONFIG}
`,
);

export const networkSetup = script(
  "network-setup",
  String.raw`
image=$(setting .networkSetupImage)
ctr images pull --hosts-dir /etc/containerd/certs.d "$image"
ctr run --rm --net-host --cap-add CAP_NET_ADMIN "$image" keelson-network-setup
`,
);

export const join = script(
  "join",
  String.raw`
kubeadm join phase kubelet-start --config ${KUBEADM_CONFIG}
for _ in {1..120}; do
  [ ! -s /var/lib/kubelet/pki/kubelet-client-current.pem ] || exit 0
  sleep 1
done
fail "the kubelet has not received its certificate"
`,
);
