import type { DiscoveredResource, Discovery } from "@keelson/client";
import { formatSelector, messageOf } from "@keelson/types";
import type { Placement, ResourceSelector } from "@keelson/types/fleet";
import { InvalidSelectorsError } from "../errors.ts";
import type { ObjectFilter } from "./hub.ts";
import {
  isPropagatedKind,
  isReservedNamespace,
  mistypedApi,
  type SelectionOptions,
} from "./propagation.ts";

/** One selector, checked and ready to be read. */
export interface Query {
  readonly kind: DiscoveredResource;
  readonly filter: ObjectFilter;
  /** Set for Namespaces. */
  readonly selectionScope?: ResourceSelector["selectionScope"];
  /** The error to throw about this selector. */
  readonly refusal: (cause: string) => InvalidSelectorsError;
}

const isForNamespaces = ({ group, kind }: ResourceSelector) => !group && kind === "Namespace";

/** Whether a kind can be watched on the hub and made on a member. */
export function isPlaceable(kind: DiscoveredResource, options: SelectionOptions): boolean {
  const isStored = ["list", "watch", "create"].every((verb) => kind.verbs.includes(verb));
  return isStored && isPropagatedKind(kind, options);
}

/** The namespace in which a placement's selectors find namespaced kinds, if there is one. */
function homeOf({ metadata, spec }: Placement): string | undefined {
  if (metadata.namespace) return metadata.namespace;
  const selectors = spec.resourceSelectors.filter(isForNamespaces);
  const home = selectors.find((item) => item.selectionScope === "NamespaceWithResourceSelectors");
  if (!home || (home.name && selectors.length === 1)) return home?.name;
  throw new InvalidSelectorsError(
    "spec.resourceSelectors: NamespaceWithResourceSelectors needs exactly one Namespace selector, by name",
  );
}

/** A placement's selectors as queries. Throws an `InvalidSelectorsError`. */
export function queriesOf(
  placement: Placement,
  discovery: Discovery,
  options: SelectionOptions,
): Query[] {
  // It would let through what was meant to stay on the hub, or take off members what was meant to go.
  const mistyped = mistypedApi(discovery.resources, options);
  if (mistyped) {
    throw new InvalidSelectorsError(
      `the operator is told to skip or allow ${mistyped}, which the hub does not have: write Kind.group, as in Deployment.apps`,
    );
  }
  const home = homeOf(placement);
  if (home && isReservedNamespace(home, options)) {
    throw new InvalidSelectorsError(
      `the namespace ${home} is reserved: nothing in it can be placed`,
    );
  }
  return placement.spec.resourceSelectors.map((selector, position) => {
    const refusal = (cause: string) =>
      new InvalidSelectorsError(`spec.resourceSelectors[${position}]: ${cause}`);
    const { group, version, name, labelSelector } = selector;
    const apiVersion = group ? `${group}/${version}` : version;
    const kind = discovery.resources.find(
      (item) => item.apiVersion === apiVersion && item.kind === selector.kind,
    );
    if (!kind && discovery.failed.includes(apiVersion)) {
      throw new Error(`the hub cannot tell which kinds ${apiVersion} has`);
    }
    if (!kind) throw refusal(`the hub serves no kind ${selector.kind} in ${apiVersion}`);
    if (!isPlaceable(kind, options)) throw refusal(`the kind ${kind.kind} is never placed`);
    if (placement.metadata.namespace && !kind.namespaced) {
      throw refusal(`${kind.kind} is cluster-scoped, so it needs a ClusterResourcePlacement`);
    }
    if (kind.namespaced && !home) {
      throw refusal(
        `${kind.kind} is namespaced: select its Namespace with NamespaceWithResourceSelectors, or use a ResourcePlacement`,
      );
    }
    const selectionScope = isForNamespaces(selector) ? selector.selectionScope : undefined;
    if (selectionScope && name && isReservedNamespace(name, options)) {
      throw refusal(`the namespace ${name} is reserved`);
    }
    try {
      if (labelSelector) formatSelector(labelSelector);
    } catch (error) {
      throw refusal(messageOf(error));
    }
    const namespace = kind.namespaced ? home : undefined;
    return { kind, filter: { namespace, name, labelSelector }, selectionScope, refusal };
  });
}
