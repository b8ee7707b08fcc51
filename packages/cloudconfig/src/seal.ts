import { createCipheriv, createHash, pbkdf2Sync, randomBytes } from "node:crypto";
import { canonicalJson } from "@keelson/types";
import type { NodeCluster } from "./api/node-cluster.ts";
import type { Encrypter, Role, SealContext } from "./config.ts";
import { dataUrl } from "./data-url.ts";
import { jsonText, textFile, type File, type SecretFile } from "./ignition.ts";
import { ENVELOPE_PATH, SEALED_PATH } from "./node/paths.ts";

/** What a node needs, besides its role's key, to open the sealed file. */
export type Envelope = {
  readonly method: Encrypter["method"];
  readonly cluster: string;
  readonly role: Role;
  readonly wrappedKey: string;
  readonly paths: readonly string[];
};

// The format of `openssl enc -aes-256-ctr -pbkdf2 -iter 1`, which is all that Flatcar has. One
// round is enough for random passphrases. The context's hash makes up for the missing MAC.
const MAGIC = Buffer.from("Salted__");

function applyKeystream(data: Uint8Array, passphrase: string, salt: Uint8Array): Buffer {
  const derived = pbkdf2Sync(passphrase, salt, 1, 48, "sha256");
  return createCipheriv("aes-256-ctr", derived.subarray(0, 32), derived.subarray(32)).update(data);
}

function encrypt(data: Uint8Array, passphrase: string): Buffer {
  const salt = randomBytes(8);
  return Buffer.concat([MAGIC, salt, applyKeystream(data, passphrase, salt)]);
}

function decrypt(file: Uint8Array, passphrase: string): Buffer {
  return applyKeystream(file.subarray(16), passphrase, file.subarray(8, 16));
}

const sha256 = (data: Uint8Array | string) => createHash("sha256").update(data).digest("hex");

const localPassphrase = (key: string, context: SealContext) => key.trim() + canonicalJson(context);

/** The two files that carry a node's secrets. It costs one call of the encrypter. */
export async function seal(
  secrets: readonly SecretFile[],
  { encrypter, cluster, role }: { encrypter: Encrypter; cluster: NodeCluster; role: Role },
): Promise<File[]> {
  const dataKey = randomBytes(32);
  const sealed = encrypt(Buffer.from(JSON.stringify(secrets)), dataKey.toString("base64"));
  const owner = { cluster: cluster.metadata.name, role };
  const wrapped = await encrypter.wrap(cluster, dataKey, { ...owner, sha256: sha256(sealed) });
  const envelope: Envelope = {
    method: encrypter.method,
    ...owner,
    wrappedKey: Buffer.from(wrapped).toString("base64"),
    paths: secrets.map(({ path }) => path),
  };
  return [
    textFile(ENVELOPE_PATH, jsonText(envelope), 0o600),
    { path: SEALED_PATH, mode: 0o600, overwrite: true, contents: { source: dataUrl(sealed) } },
  ];
}

/** The secrets that `localEncrypter` sealed, or `undefined` if this key does not open them. */
export function unsealLocally(
  sealed: Uint8Array,
  { cluster, role, wrappedKey }: Envelope,
  key: string,
): SecretFile[] | undefined {
  const passphrase = localPassphrase(key, { cluster, role, sha256: sha256(sealed) });
  const dataKey = decrypt(Buffer.from(wrappedKey, "base64"), passphrase);
  const text = decrypt(sealed, dataKey.toString("base64")).toString();
  return text.startsWith('[{"path":') ? (JSON.parse(text) as SecretFile[]) : undefined;
}

/**
 * Seals with keys that you put on the nodes yourself, at `LOCAL_KEY_PATH`. Each must be random text,
 * such as 32 bytes in base64. They differ by role, so that a worker cannot open a master's config.
 */
export function localEncrypter(keys: Readonly<Record<Role, string>>): Encrypter {
  return {
    method: "local",
    keyName: (_cluster, role) => sha256(keys[role].trim()),
    wrap: (_cluster, dataKey, context) =>
      encrypt(dataKey, localPassphrase(keys[context.role], context)),
  };
}
