import type { Client } from "@keelson/client";
import { createManager } from "@keelson/runtime";
import {
  admissionConfigurations,
  conversion,
  DeniedError,
  mutating,
  validating,
  webhookServer,
  type ServingCertificate,
  type WebhookAddress,
} from "@keelson/runtime/webhooks";
import { CustomResourceDefinition } from "@keelson/types";
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from "@keelson/types/builtin";
import { defineResource, multiVersionCrd, z } from "@keelson/types/schema";

const names = { group: "webhooks.example.com", kind: "Backup" };
export const Backup = defineResource({
  ...names,
  version: "v1",
  spec: z.object({ volume: z.string(), keepHours: z.int() }),
});
export const OldBackup = defineResource({
  ...names,
  version: "v1alpha1",
  spec: z.object({ disk: z.string(), keepHours: z.int() }),
});

const checkBackups = validating(Backup, ({ object, oldObject, warn }) => {
  if (oldObject && oldObject.spec.volume !== object.spec.volume) {
    throw new DeniedError("spec.volume cannot change");
  }
  if (object.spec.keepHours < 24) warn("this backup is kept for less than a day");
});

const recordAuthor = mutating(
  Backup,
  ({ object, userInfo }) => {
    const annotations = { ...object.metadata.annotations, author: userInfo.username ?? "" };
    return { ...object, metadata: { ...object.metadata, annotations } };
  },
  { operations: ["CREATE"] },
);

const convertBackups = conversion(Backup).version(OldBackup, {
  toHub: ({ spec: { disk, ...rest } }) => ({ spec: { ...rest, volume: disk } }),
  fromHub: ({ spec: { volume, ...rest } }) => ({ spec: { ...rest, disk: volume } }),
});

const webhooks = [checkBackups, recordAuthor, convertBackups];

export async function serve(client: Client, certificate: ServingCertificate, listen = {}) {
  const server = webhookServer({ webhooks, certificate, ...listen });
  const manager = createManager({ client, services: [server] });
  await manager.start();
  return { manager, port: server.port };
}

export async function register(client: Client, address: WebhookAddress) {
  const crd = multiVersionCrd([Backup, OldBackup], {
    conversion: convertBackups.crdConversion(address),
  });
  const configurations = admissionConfigurations("backups", webhooks, address);
  await client.apply(ValidatingWebhookConfiguration, configurations.validating);
  await client.apply(MutatingWebhookConfiguration, configurations.mutating);
  await client.apply(CustomResourceDefinition, crd);
}
