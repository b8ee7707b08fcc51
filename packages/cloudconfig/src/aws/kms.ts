import type { KMS } from "@aws-sdk/client-kms";
import type { NodeCluster } from "../api/node-cluster.ts";
import type { Encrypter } from "../config.ts";
import { NotReadyError } from "../errors.ts";
import { isAwsError, type RegionalClients } from "./clients.ts";

const keyOf = ({ metadata, spec }: NodeCluster) => spec.storage?.kmsKey ?? `alias/${metadata.name}`;

export function kmsEncrypter(clients: RegionalClients<KMS>, abortSignal?: AbortSignal): Encrypter {
  return {
    method: "kms",
    keyName: keyOf,
    async wrap(cluster, dataKey, context) {
      const { region } = cluster.spec;
      const request = { KeyId: keyOf(cluster), Plaintext: dataKey, EncryptionContext: context };
      try {
        const { CiphertextBlob } = await (
          await clients.in(region)
        ).encrypt(request, { abortSignal });
        if (!CiphertextBlob) throw new Error("KMS answered without a ciphertext");
        return CiphertextBlob;
      } catch (cause) {
        if (!isAwsError(cause, "NotFoundException")) throw cause;
        const message = `spec.storage.kmsKey: no KMS key ${request.KeyId} in ${region}`;
        throw new NotReadyError("KMSKeyMissing", message, { cause });
      }
    },
  };
}
