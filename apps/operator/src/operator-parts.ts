import { InvalidArgumentError, Option } from "commander";
import { CONTROLLER_GROUPS, type OperatorPart } from "./feature.ts";
import { features } from "./features/index.ts";
import { wholeNumber } from "./whole-number.ts";

export const DEFAULT_NAMESPACE = "keelson-system";

function parseGroups(text: string): string[] {
  const groups = text.split(",").map((group) => group.trim());
  const unknown = groups.find((group) => !(CONTROLLER_GROUPS as readonly string[]).includes(group));
  if (unknown === undefined) return [...new Set(groups)];
  throw new InvalidArgumentError(`"${unknown}" is none of ${CONTROLLER_GROUPS.join(", ")}.`);
}

export function controllersOption(): Option {
  return new Option(
    "--controllers <names>",
    `any of ${CONTROLLER_GROUPS.join(", ")}, separated by commas`,
  )
    .argParser(parseGroups)
    .default(CONTROLLER_GROUPS, "all");
}

/** The flags of `keelson run` that say what the operator does. `keelson install` passes them on. */
export const operatorOptions = (): Option[] => [
  controllersOption(),
  new Option(
    "--shards <count>",
    "spread instances and placements over the replicas in this many shards",
  ).argParser(wholeNumber(0, 64)),
  ...features.flatMap(({ operator }) => operator?.options ?? []),
];

/** Loads the code of these controller groups, and of no other. */
export function loadParts(groups: readonly string[]): Promise<OperatorPart[]> {
  return Promise.all(
    features.flatMap(({ operator }) =>
      operator && groups.includes(operator.group) ? [operator.load()] : [],
    ),
  );
}
