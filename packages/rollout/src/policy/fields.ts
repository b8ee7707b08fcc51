import { intOrString, withRules, type z } from "@keelson/types/schema";
import { duration } from "./duration.ts";

/** A length of time above zero. */
export const positiveDuration = (): z.ZodString =>
  withRules(duration(), { rule: "duration(self) > duration('0s')", message: "must be positive" });

/** A count from 1, or a percentage from 1 to 100. */
export const positiveShare = (): ReturnType<typeof intOrString> =>
  withRules(intOrString(/^(100|[1-9][0-9]?)%$/), {
    rule: "type(self) != int || self >= 1",
    message: "must be at least 1",
  });
