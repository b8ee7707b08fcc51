import type { Encrypter } from "../config.ts";
import { RegionalClients, type AwsOptions } from "./clients.ts";
import { kmsEncrypter } from "./kms.ts";
import { s3Store, type Bucket, type S3Store } from "./s3.ts";

export type { AwsOptions, Bucket, S3Store };

/** Sealing by KMS and storage in S3, on shared connections. */
export interface Aws extends AsyncDisposable {
  /** Wraps keys with each cluster's `spec.storage.kmsKey`, or `alias/NAME`. */
  encrypter(signal?: AbortSignal): Encrypter;
  store(bucket: Bucket, signal?: AbortSignal): S3Store;
  close(): Promise<void>;
}

/** Loads no part of the AWS SDK until a request needs it. */
export function createAws(options: AwsOptions = {}): Aws {
  const kms = new RegionalClients(options, async (config) => {
    const { KMS } = await import("@aws-sdk/client-kms");
    return new KMS(config);
  });
  const s3 = new RegionalClients(options, async (config) => {
    const { S3 } = await import("@aws-sdk/client-s3");
    return new S3({ ...config, forcePathStyle: options.endpoint !== undefined });
  });
  const close = async () => {
    await Promise.all([kms.close(), s3.close()]);
  };
  return {
    encrypter: (signal) => kmsEncrypter(kms, signal),
    store: (bucket, signal) => s3Store(s3, bucket, signal),
    close,
    [Symbol.asyncDispose]: close,
  };
}
