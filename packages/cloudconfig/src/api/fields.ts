import { z } from "@keelson/types/schema";
import { parseCidr } from "../cidr.ts";

const LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
const DOMAIN = `${LABEL}(\\.${LABEL})*`;
const LABEL_VALUE = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

/** Text that matches the whole pattern. The API server checks it too. */
export function matching(pattern: string, expected: string, maxLength = 253): z.ZodString {
  return z
    .string()
    .max(maxLength, { abort: true }) // on megabytes, the pattern would run out of stack
    .regex(new RegExp(`^(${pattern})$`), `must be ${expected}`);
}

export const dnsLabel = matching(LABEL, "lower-case letters, digits and dashes", 63);
export const domainName = matching(DOMAIN, "a domain name in lower case");
export const singleLine = matching("[^\\x00-\\x1f\\x7f]+", "one line of text", 1024);
export const sha256 = matching("[0-9a-f]{64}", "64 hexadecimal digits");
export const duration = matching("([0-9]{1,5}(h|m|s))+", "a duration such as 5m or 90s", 32);
export const imageTag = matching("[A-Za-z0-9_][-A-Za-z0-9_.]*", "an image tag", 128);
export const registry = matching(
  `${DOMAIN}(:[0-9]+)?(/[a-z0-9][-a-z0-9_.]*)*`,
  "a registry such as registry.example.com/kubernetes",
);
export const image = matching(
  `${DOMAIN}(:[0-9]+)?(/[a-z0-9][-a-z0-9_.]*)+(:[-A-Za-z0-9_.]+|(:[-A-Za-z0-9_.]+)?@sha256:[0-9a-f]{64})`,
  "an image with its registry and a tag or digest",
  512,
);
export const userName = matching("[a-z_][-a-z0-9_.]*", "a Linux user or group name", 32);
export const zone = matching("[a-z]{2}(-[a-z0-9]+)+", "an availability zone such as eu-west-1a");
export const labelKey = matching(`(${DOMAIN}/)?${LABEL_VALUE}`, "a label key", 317);
export const labelValue = matching(`(${LABEL_VALUE})?`, "a label value", 63);
export const mtu = z.int().min(576).max(9001);

const URL_REST = `${DOMAIN}(:[0-9]+)?(/[-A-Za-z0-9_.~%+/]*)?`;
export const httpUrl = matching(`https?://${URL_REST}`, "an http or https URL", 1024);
export const httpsUrl = matching(`https://${URL_REST}`, "an https URL", 1024);

function cidr(expected: string, accept: (offset: number, size: number) => boolean) {
  return matching("[0-9.]+/[0-9]+", expected, 18).refine((text) => {
    const range = parseCidr(text);
    return range && accept(range.address - range.first, range.last - range.first + 1);
  }, `must be ${expected}`);
}

function network(widest: number, narrowest: number) {
  return cidr(
    `an IPv4 network from /${widest} to /${narrowest} that starts at its first address`,
    (offset, size) => offset === 0 && size >= 2 ** (32 - narrowest) && size <= 2 ** (32 - widest),
  );
}

export const vpcRange = network(8, 28);
// Each node gets a /24 of it.
export const podRange = network(8, 24);
export const serviceRange = network(12, 28);
export const bridgeAddress = cidr(
  "a host address with its prefix length, such as 172.17.0.1/16",
  (offset, size) => offset > 0 && offset < size - 1,
);

const SSH_KEY_FIELDS: Record<string, number> = {
  "ssh-ed25519": 2,
  "ssh-rsa": 3,
  "ecdsa-sha2-nistp256": 3,
  "ecdsa-sha2-nistp384": 3,
  "ecdsa-sha2-nistp521": 3,
  "sk-ssh-ed25519@openssh.com": 3,
  "sk-ecdsa-sha2-nistp256@openssh.com": 4,
};

/** A key's body is a run of length-prefixed fields, the first of which repeats its type. */
function isSshPublicKey(line: string): boolean {
  const [type = "", encoded = ""] = line.split(" ");
  const body = Buffer.from(encoded, "base64");
  const fields = [];
  let offset = 0;
  while (offset + 4 <= body.length) {
    const end = offset + 4 + body.readUInt32BE(offset);
    fields.push(body.subarray(offset + 4, end));
    offset = end;
  }
  return (
    body.toString("base64") === encoded &&
    offset === body.length &&
    fields.length === SSH_KEY_FIELDS[type] &&
    fields[0]?.toString() === type
  );
}

export const sshPublicKey = z
  .string()
  .max(4096)
  .trim()
  .refine(
    (line) => !/\p{Cc}/u.test(line) && isSshPublicKey(line),
    "must be one whole OpenSSH public key, as in a .pub file",
  );

export const sshUsers = z
  .array(
    z.strictObject({
      name: userName
        .refine((name) => name !== "root", "must not be root")
        .describe("The user's name."),
      publicKey: sshPublicKey.describe("An OpenSSH public key. Repeat the user to add more."),
    }),
  )
  .max(500);
