import { currentCondition, keyOf } from "@keelson/types";
import {
  FleetLabel,
  MAX_REPORTED_OBJECTS,
  isManifestFailure,
  type Binding,
  type ManifestCondition,
  type ResourceIdentifier,
  type Work,
} from "@keelson/types/fleet";
import { fits, withoutFields } from "../status/trim.ts";

type ObjectReports = Omit<NonNullable<Binding["status"]>, "conditions">;

function identify({ identifier }: ManifestCondition, work: Work): ResourceIdentifier {
  const { group, version = "", kind = "", name = "", namespace } = identifier;
  const labels = work.metadata.labels ?? {};
  const envelopeName = labels[FleetLabel.envelopeName];
  const envelope = envelopeName
    ? {
        name: envelopeName,
        namespace: labels[FleetLabel.envelopeNamespace] || undefined,
        type: labels[FleetLabel.envelopeKind],
      }
    : undefined;
  return { group, version, kind, name, namespace, envelope };
}

/** Names the first object of a Work that does not meet a condition, or that has failed it. */
export function firstUnmet(work: Work, type: string, hasFailed: boolean): string | undefined {
  for (const report of work.status?.manifestConditions ?? []) {
    const condition = report.conditions?.find((item) => item.type === type);
    if (condition?.status !== "False" || isManifestFailure(condition) !== hasFailed) continue;
    const object = identify(report, work);
    // While an object starts, its message counts replicas, and each change would cost a write.
    return `${object.kind} ${keyOf(object)}${hasFailed && condition.message ? `: ${condition.message}` : ""}`;
  }
}

const capped = <T>(items: readonly T[]) =>
  items.length > 0 ? items.slice(0, MAX_REPORTED_OBJECTS) : undefined;

function wholeReports(works: readonly Work[]): ObjectReports {
  const reports = works
    .filter((work) => currentCondition(work, "Applied") ?? currentCondition(work, "DiffReported"))
    .flatMap((work) =>
      (work.status?.manifestConditions ?? []).map((report) => ({
        ...report,
        object: identify(report, work),
      })),
    );
  return {
    failedPlacements: capped(
      reports.flatMap(({ object, conditions }) => {
        const condition = conditions?.find(isManifestFailure);
        return condition ? { ...object, condition } : [];
      }),
    ),
    driftedPlacements: capped(
      reports.flatMap(({ object, driftDetails }) =>
        driftDetails ? observed(object, driftDetails) : [],
      ),
    ),
    diffedPlacements: capped(
      reports.flatMap(({ object, diffDetails }) =>
        diffDetails ? observed(object, diffDetails) : [],
      ),
    ),
  };
}

/** The objects that have failed, drifted or differ, by what members say of these Works as they are. */
export function objectReports(works: readonly Work[]): ObjectReports {
  const whole = wholeReports(works);
  // Each Work's report fits in one object, but those of several need not.
  return fits(whole) ? whole : withoutFields(whole);
}

function observed<D extends { readonly observedInMemberClusterGeneration?: number }>(
  object: ResourceIdentifier,
  { observedInMemberClusterGeneration, ...details }: D,
) {
  return {
    ...object,
    ...details,
    targetClusterObservedGeneration: observedInMemberClusterGeneration,
  };
}
