import { posix } from "node:path";
import { z } from "@keelson/types/schema";
import { splitDataUrl } from "../data-url.ts";
import { matching, singleLine, sshPublicKey, userName } from "./fields.ts";

const MAX_TEXT_LENGTH = 1024 * 1024;

const text = z.string().max(MAX_TEXT_LENGTH, { abort: true });
const list = <S extends z.ZodType>(item: S, description: string) =>
  z.array(item).max(1000).optional().describe(description);

const absolutePath = matching("(/[^/\\x00-\\x1f\\x7f]+)+", "an absolute path", 1024).refine(
  (path) => posix.normalize(path) === path,
  "must not contain . or ..",
);

const owner = z.strictObject({
  name: userName.optional().describe("By name."),
  id: z.int().min(0).optional().describe("By number."),
});

const entry = {
  path: absolutePath
    .refine((path) => !/^\/usr(\/|$)/.test(path), "is under /usr, which Flatcar mounts read-only")
    .describe("The absolute path."),
  overwrite: z.boolean().optional().describe("Whether to replace what is already there."),
  user: owner.optional().describe("The owner; root by default."),
  group: owner.optional().describe("The group; root by default."),
};

const mode = z.int().min(0).max(0o777).optional().describe("Permissions, such as 0644 or 420.");

function isDataUrl(source: string): boolean {
  const { data, isBase64 } = splitDataUrl(source) ?? {};
  if (data === undefined) return false;
  return isBase64 ? z.base64().safeParse(data).success : !/%(?![0-9a-f]{2})/i.test(data);
}

const contents = z
  .strictObject({
    inline: text.optional().describe("The text itself."),
    source: matching("(data|https?|s3):[!-~]+", "a data, http, https or s3 URL", MAX_TEXT_LENGTH)
      .refine(
        (source) => (source.startsWith("data:") ? isDataUrl(source) : URL.canParse(source)),
        "is a malformed URL",
      )
      .optional()
      .describe("A `data`, `http`, `https` or `s3` URL."),
    compression: z.enum(["", "gzip"]).optional().describe("How the source is compressed."),
    verification: z
      .strictObject({
        hash: matching("sha256-[0-9a-f]{64}|sha512-[0-9a-f]{128}", "sha256-HEX or sha512-HEX")
          .optional()
          .describe("`sha256-HEX` or `sha512-HEX`."),
      })
      .optional()
      .describe("What the contents must hash to."),
  })
  .refine(
    ({ inline, source }) => (inline === undefined) !== (source === undefined),
    "needs either inline or source",
  )
  .refine(
    ({ source, compression }) => !compression || (source && !source.startsWith("s3:")),
    "compression needs a source other than s3",
  );

const file = z
  .strictObject({ ...entry, mode, contents: contents.optional().describe("Empty by default.") })
  .refine(({ overwrite, contents }) => !overwrite || contents, "overwrite needs contents");

const link = z.strictObject({
  ...entry,
  target: singleLine.describe("What the link points to."),
  hard: z.boolean().optional().describe("Whether it is a hard link."),
});

const filesystem = z.strictObject({
  device: absolutePath.describe("The device to format."),
  format: z.enum(["ext4", "xfs", "btrfs", "swap"]).describe("The kind of file system."),
  label: matching("[-A-Za-z0-9_]+", "a label", 12).optional().describe("Its label."),
  wipeFilesystem: z.boolean().optional().describe("Whether to replace an existing one."),
});

const UNIT_NAME = "[-A-Za-z0-9_.:@\\\\]+";
const UNIT_TYPES = "service|socket|device|mount|automount|swap|target|path|timer|slice";

const unitText = text.superRefine((unit, context) => {
  const lines = unit.replace(/\\\r?\n/g, " ").split("\n");
  const [first, ...rest] = lines.map((line) => line.trim()).filter((line) => /^[^#;]/.test(line));
  const stray =
    first && !/^\[.+\]$/.test(first)
      ? first
      : rest.find((line) => !/^(\[.+\]$|[^[=]+=)/.test(line));
  if (stray) context.addIssue(`"${stray.slice(0, 60)}" is no [Section], or Key=value within one`);
});

const unit = z.strictObject({
  name: matching(`${UNIT_NAME}\\.(${UNIT_TYPES})`, "a unit name such as a.service").describe(
    "The unit's name, with its type.",
  ),
  enabled: z.boolean().optional().describe("Whether it starts at boot."),
  mask: z.boolean().optional().describe("Whether it can never start."),
  contents: unitText.optional().describe("The unit file."),
  dropins: list(
    z.strictObject({
      name: matching(`${UNIT_NAME}\\.conf`, "a file name that ends in .conf").describe("Its name."),
      contents: unitText.describe("Its text."),
    }),
    "Drop-ins. Managed units take them too.",
  ),
});

const user = z.strictObject({
  name: userName.describe("The user's name."),
  groups: list(userName, "Further groups."),
  sshAuthorizedKeys: list(sshPublicKey, "OpenSSH public keys."),
  shell: absolutePath.optional().describe("The login shell."),
  system: z.boolean().optional().describe("Whether it is a system account."),
});

/** The part of Ignition 3.3 that users can add to a config. */
export const fragment = z.strictObject({
  ignition: z
    .strictObject({
      version: z.enum(["3.0.0", "3.1.0", "3.2.0", "3.3.0"]).describe("Up to 3.3.0."),
    })
    .optional()
    .describe("The version that the fragment is written in."),
  storage: z
    .strictObject({
      files: list(file, "Files. They are not sealed, so keep secrets out of them."),
      directories: list(z.strictObject({ ...entry, mode }), "Directories."),
      links: list(link, "Links."),
      filesystems: list(filesystem, "Devices to format. Mount them with a unit."),
    })
    .optional()
    .describe("What to put on disk."),
  systemd: z
    .strictObject({ units: list(unit, "Units.") })
    .optional()
    .describe("What to run."),
  passwd: z
    .strictObject({ users: list(user, "Users.") })
    .optional()
    .describe("Accounts."),
});

/** Files, units and users to add to a config, in Ignition's own shape. */
export type Fragment = z.output<typeof fragment>;
