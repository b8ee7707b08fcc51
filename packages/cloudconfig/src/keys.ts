import {
  createHash,
  createHmac,
  createPrivateKey,
  createPublicKey,
  generateKeyPair,
  KeyObject,
  randomBytes,
  X509Certificate,
} from "node:crypto";
import { promisify } from "node:util";
import type { Authority, CertsSearcher, RandomKeysSearcher } from "./config.ts";
import { InvalidInputError } from "./errors.ts";

const AUTHORITIES = ["ca", "etcd-ca", "front-proxy-ca"] as const;
const RANDOM_KEYS = ["encryption.key", "token.key", "fingerprint.key"] as const;

/** The names of a cluster's keys, as files in a folder and as keys of a Secret. */
export const KEY_NAMES = [
  ...AUTHORITIES.flatMap((name) => [`${name}.crt`, `${name}.key`] as const),
  "sa.key",
  ...RANDOM_KEYS,
] as const;

/** Everything secret about one cluster: PEM text, or 32 bytes in base64. */
export type ClusterKeys = Readonly<Record<(typeof KEY_NAMES)[number], string>>;

const CA_LIFETIME_MS = 10 * 365 * 24 * 3600 * 1000;
const CLOCK_SKEW_MS = 3600 * 1000;

const toPem = (key: KeyObject) => key.export({ type: "pkcs8", format: "pem" }).toString();

export const randomKey = () => randomBytes(32).toString("base64");

async function generateAuthority(commonName: string): Promise<Authority> {
  // Loaded here, because most runs find their keys. The library needs the polyfill first.
  await import("reflect-metadata");
  const x509 = await import("@peculiar/x509");
  const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
  const keys = await crypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
  const { digitalSignature, keyCertSign } = x509.KeyUsageFlags;
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: `CN=${commonName}`,
    notBefore: new Date(Date.now() - CLOCK_SKEW_MS),
    notAfter: new Date(Date.now() + CA_LIFETIME_MS),
    signingAlgorithm: algorithm,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(digitalSignature | keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return { cert: `${certificate.toString("pem")}\n`, key: toPem(KeyObject.from(keys.privateKey)) };
}

/** New keys for a cluster. Keep them: nodes made from other keys cannot join it. */
export async function generateKeys(): Promise<ClusterKeys> {
  const [serviceAccount, ca, etcd, frontProxy] = await Promise.all([
    // AWS STS accepts RSA-signed tokens everywhere.
    promisify(generateKeyPair)("rsa", { modulusLength: 2048 }),
    generateAuthority("kubernetes"),
    generateAuthority("etcd-ca"),
    generateAuthority("front-proxy-ca"),
  ]);
  return {
    "ca.crt": ca.cert,
    "ca.key": ca.key,
    "etcd-ca.crt": etcd.cert,
    "etcd-ca.key": etcd.key,
    "front-proxy-ca.crt": frontProxy.cert,
    "front-proxy-ca.key": frontProxy.key,
    "sa.key": toPem(serviceAccount.privateKey),
    "encryption.key": randomKey(),
    "token.key": randomKey(),
    "fingerprint.key": randomKey(),
  };
}

type FoundKeys = Readonly<Record<string, string | undefined>>;

/** The named key as 32 bytes in base64, or an `InvalidInputError`. */
export function checkRandomKey(found: FoundKeys, name: string, source: string): string {
  const key = found[name]?.trim();
  if (key && /^[A-Za-z0-9+/]{43}=$/.test(key)) return key;
  throw new InvalidInputError(
    source,
    `${name}: ${key ? "must be 32 bytes in base64" : "is missing"}`,
  );
}

/** Keys as read from `source`, in one spelling however they were saved, or an `InvalidInputError`. */
export function checkKeys(found: FoundKeys, source: string): ClusterKeys {
  const refuse = (name: string, cause: string) =>
    new InvalidInputError(source, `${name}: ${cause}`);
  const parse = <T>(name: string, expected: string, parser: (text: string) => T): T => {
    const text = found[name]?.trim();
    if (!text) throw refuse(name, "is missing");
    try {
      return parser(text);
    } catch {
      throw refuse(name, `must be ${expected} in PEM`);
    }
  };
  const privateKey = (name: string) => parse(name, "an unencrypted private key", createPrivateKey);

  const keys: Record<string, string> = { "sa.key": toPem(privateKey("sa.key")) };
  for (const name of AUTHORITIES) {
    const certificate = parse(`${name}.crt`, "a certificate", (pem) => new X509Certificate(pem));
    const key = privateKey(`${name}.key`);
    if (!certificate.ca) throw refuse(`${name}.crt`, "is not a CA certificate");
    if (!certificate.checkPrivateKey(key))
      throw refuse(`${name}.key`, `does not match ${name}.crt`);
    keys[`${name}.crt`] = `${found[`${name}.crt`]?.trim().replaceAll("\r", "")}\n`;
    keys[`${name}.key`] = toPem(key);
  }
  for (const name of RANDOM_KEYS) keys[name] = checkRandomKey(found, name, source);
  return keys as ClusterKeys;
}

/** Tells one set of keys from another, and reveals nothing of them. Renewing a CA keeps it. */
export function keysID(keys: ClusterKeys): string {
  const secrets = KEY_NAMES.filter((name) => name.endsWith(".key")).map((name) => keys[name]);
  return createHash("sha256").update(secrets.join()).digest("hex").slice(0, 32);
}

/** Tokens are derived, so rotating one changes no stored key. Generation 1 has the ID `k00001`. */
function bootstrapToken(key: string, generation: number): string {
  const digest = createHmac("sha256", key).update(String(generation)).digest("hex");
  const secret = BigInt(`0x${digest}`).toString(36).slice(-16);
  return `k${String(generation).padStart(5, "0")}.${secret}`;
}

/** The two collaborators that serve one cluster's keys. Spread them into a `Config`. */
export function searchersFor(keys: ClusterKeys): {
  certsSearcher: CertsSearcher;
  randomKeysSearcher: RandomKeysSearcher;
} {
  const authority = (name: (typeof AUTHORITIES)[number]) => {
    return { cert: keys[`${name}.crt`], key: keys[`${name}.key`] };
  };
  const publicKey = createPublicKey(keys["sa.key"]).export({ type: "spki", format: "pem" });
  const certs = {
    ca: authority("ca"),
    etcdCA: authority("etcd-ca"),
    frontProxyCA: authority("front-proxy-ca"),
    serviceAccount: { publicKey: publicKey.toString(), privateKey: keys["sa.key"] },
  };
  return {
    certsSearcher: { searchCerts: () => certs },
    randomKeysSearcher: {
      searchKeys: ({ spec }) => ({
        encryptionKey: keys["encryption.key"],
        fingerprintKey: keys["fingerprint.key"],
        bootstrapToken: bootstrapToken(keys["token.key"], spec.kubernetes.bootstrapTokenGeneration),
      }),
    },
  };
}
