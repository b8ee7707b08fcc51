import type { Context } from "@keelson/runtime";
import { nameSelector } from "@keelson/types";
import { Secret } from "@keelson/types/builtin";

/** One Secret of the object's namespace. Only Secrets that objects name are ever watched. */
export async function followSecret(
  { follow }: Pick<Context, "follow">,
  { name, namespace }: { name: string; namespace?: string },
): Promise<Secret | undefined> {
  return (await follow(Secret, { namespace, fieldSelector: nameSelector(name) })).get(name);
}

export function textsOf(secret: Secret | undefined): Record<string, string> {
  const entries = Object.entries(secret?.data ?? {});
  return Object.fromEntries(
    entries.map(([key, value]) => [key, Buffer.from(value, "base64").toString()]),
  );
}
