import type { S3 } from "@aws-sdk/client-s3";
import type { StringMap } from "@keelson/types";
import { NotReadyError } from "../errors.ts";
import type { ConfigStore } from "../store.ts";
import { isAwsError, type RegionalClients } from "./clients.ts";

/** Names a bucket. */
export interface Bucket {
  readonly region: string;
  readonly bucket: string;
}

/** A store in S3. A missing bucket is a `NotReadyError`. */
export interface S3Store extends ConfigStore {
  /** Replaces the tags of an object. */
  tag(path: string, tags: StringMap): Promise<void>;
  /** Whether any key starts with this. */
  holdsAny(prefix: string): Promise<boolean>;
  /** Deletes every object whose key starts with this. */
  deleteAll(prefix: string): Promise<void>;
}

export function s3Store(
  clients: RegionalClients<S3>,
  { region, bucket: Bucket }: Bucket,
  abortSignal?: AbortSignal,
): S3Store {
  const options = { abortSignal };
  const call = async <T>(request: (s3: S3) => Promise<T>): Promise<T> => {
    try {
      return await request(await clients.in(region));
    } catch (cause) {
      if (!isAwsError(cause, "NoSuchBucket")) throw cause;
      throw new NotReadyError("BucketMissing", `spec.storage.bucket: no bucket ${Bucket}`, {
        cause,
      });
    }
  };
  const firstKeys = async (Prefix: string) => {
    const { Contents = [] } = await call((s3) => s3.listObjectsV2({ Bucket, Prefix }, options));
    return Contents.map(({ Key }) => ({ Key }));
  };

  return {
    writeOnce: true,
    urlOf: (path) => `s3://${Bucket}/${path}`,

    async read(Key) {
      try {
        const { Body } = await call((s3) => s3.getObject({ Bucket, Key }, options));
        return await Body?.transformToString();
      } catch (error) {
        if (isAwsError(error, "NoSuchKey")) return undefined;
        throw error;
      }
    },

    async write(Key, Body, tags) {
      const pairs = Object.entries(tags).map((pair) => pair.map(encodeURIComponent).join("="));
      const headers = { ContentType: "application/json", Tagging: pairs.join("&") || undefined };
      try {
        await call((s3) =>
          s3.putObject({ Bucket, Key, Body, IfNoneMatch: "*", ...headers }, options),
        );
        return true;
      } catch (error) {
        if (isAwsError(error, "PreconditionFailed", "ConditionalRequestConflict")) return false;
        throw error;
      }
    },

    async tag(Key, tags) {
      const TagSet = Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
      await call((s3) => s3.putObjectTagging({ Bucket, Key, Tagging: { TagSet } }, options));
    },

    holdsAny: async (prefix) => (await firstKeys(prefix)).length > 0,

    async deleteAll(prefix) {
      for (let keys = await firstKeys(prefix); keys.length > 0; keys = await firstKeys(prefix)) {
        const request = { Bucket, Delete: { Objects: keys, Quiet: true } };
        const { Errors: [failed] = [] } = await call((s3) => s3.deleteObjects(request, options));
        if (failed)
          throw new Error(`cannot delete s3://${Bucket}/${failed.Key}: ${failed.Message}`);
      }
    },
  };
}
