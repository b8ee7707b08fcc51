import type { PlacementOptions } from "@keelson/placement";
import { InvalidArgumentError, Option } from "commander";
import type { Feature, RunSettings } from "../../feature.ts";
import { wholeNumber } from "../../whole-number.ts";

type PlacementFlags = RunSettings & {
  readonly snapshotQuietMs?: number;
  readonly snapshotMaxWaitMs?: number;
} & Pick<PlacementOptions, "skippedNamespaces" | "skippedApis" | "allowedApis">;

const parseMilliseconds = wholeNumber(0, 3_600_000);

/** A mistyped entry would match nothing, and so let through what was meant to stay on the hub. */
function listOf(pattern: RegExp, advice: string) {
  return (text: string, earlier?: unknown): string[] => {
    if (earlier) throw new InvalidArgumentError("Give the flag once, with commas between entries.");
    const items = text.split(",").map((item) => item.trim());
    const wrong = items.find((item) => !pattern.test(item));
    if (wrong === undefined) return items;
    throw new InvalidArgumentError(`"${wrong}" is not ${advice}.`);
  };
}

const parseNamespaces = listOf(/^[a-z0-9][-a-z0-9]*$/, "a namespace's name");

function parseApis(text: string, earlier?: unknown): PlacementOptions["skippedApis"] {
  const advice = "Kind, Kind.group or *.group";
  return listOf(/^(\*|[A-Z]\w*)(\.[a-z0-9][-.a-z0-9]*)?$/, advice)(text, earlier).map((api) => {
    const [kind, ...group] = api.split(".");
    return { group: group.join("."), kind: kind === "*" ? undefined : kind };
  });
}

const flag = <T>(name: string, help: string, parse: (text: string, earlier: T) => T) =>
  new Option(name, help).argParser(parse);

export const placement: Feature = {
  operator: {
    group: "fleet",
    options: [
      flag(
        "--snapshot-quiet-ms <ms>",
        "how long edits must pause before they are placed (default: 250)",
        parseMilliseconds,
      ),
      flag(
        "--snapshot-max-wait-ms <ms>",
        "how long edits that never pause can wait (default: 5000)",
        parseMilliseconds,
      ),
      flag(
        "--skipped-namespaces <names>",
        "more namespaces that no placement may select",
        parseNamespaces,
      ),
      flag(
        "--skipped-apis <apis>",
        "more APIs that are never placed, as in Secret,Job.batch,*.example.com",
        parseApis,
      ).conflicts("allowedApis"),
      flag("--allowed-apis <apis>", "place only these APIs, and Namespaces", parseApis),
    ],
    async load() {
      const { placementControllers, placementResources } = await import("@keelson/placement");
      return {
        crds: () => placementResources.map((resource) => resource.crd()),
        controllers: (flags: PlacementFlags) =>
          placementControllers({
            operatorNamespace: flags.namespace,
            quietMs: flags.snapshotQuietMs,
            maxWaitMs: flags.snapshotMaxWaitMs,
            skippedNamespaces: flags.skippedNamespaces,
            skippedApis: flags.skippedApis,
            allowedApis: flags.allowedApis,
          }),
      };
    },
  },
};
