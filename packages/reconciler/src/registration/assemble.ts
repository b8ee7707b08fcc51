import { ownField, qualifiedName } from "@keelson/types";
import { RegistrationError } from "../errors.ts";
import type { ChildKind } from "../form-factors/children.ts";
import { deploymentFormFactor, deploymentKind, serviceKind } from "../form-factors/deployment.ts";
import type { FormFactorReconciler } from "../form-factors/form-factor.ts";
import { knativeFormFactor, knativeServiceKind } from "../form-factors/knative.ts";
import type { HookReconciler } from "../hooks/hook.ts";
import { createObjectManager, type ObjectManager } from "../object-manager.ts";
import { createRenderer } from "../render/renderer.ts";
import type { Extensions, Installation } from "../installation.ts";
import { StatusManagerFactory } from "../status/status-manager.ts";
import type { CRDRegistration } from "./resource.ts";
import { validateRegistration } from "./validate.ts";

const FORM_FACTOR_ANNOTATION = "keelson.dev/form-factor";
const HOOK_ANNOTATION = "keelson.dev/hook";

/** The parts that serve one registration. */
export interface Assembly {
  readonly objects: ObjectManager;
  readonly formFactor: FormFactorReconciler;
  /** The in-process hook. An HTTP hook needs its address resolved first. */
  readonly hook?: HookReconciler;
}

/** Every kind of child that any form factor can make. */
export function childKindsOf({ formFactors = [] }: Extensions): ChildKind[] {
  const custom = formFactors.flatMap(({ kinds }) => Object.values(kinds));
  const all: ChildKind[] = [...custom, deploymentKind, serviceKind, knativeServiceKind];
  return [...new Map(all.map((kind) => [qualifiedName(kind.resource), kind])).values()];
}

/** The names of the extensions that a registration asks for. */
export function choicesOf({ metadata: { annotations } }: CRDRegistration) {
  return {
    formFactor: annotations?.[FORM_FACTOR_ANNOTATION],
    hook: annotations?.[HOOK_ANNOTATION],
  };
}

function chosen<Part>(
  { metadata }: CRDRegistration,
  annotation: string,
  parts: Readonly<Record<string, Part>> = {},
): Part | undefined {
  const name = metadata.annotations?.[annotation];
  if (!name) return undefined;
  const part = ownField(parts, name);
  if (part) return part;
  const known = Object.keys(parts).join(", ") || "none";
  throw new RegistrationError(
    `the annotation ${annotation} names "${name}", but this operator has: ${known}`,
  );
}

/** Checks a registration and picks its parts. Throws a `RegistrationError`. */
export function assemble(registration: CRDRegistration, installation: Installation): Assembly {
  const { formFactors = [], hooks, renderer: customize } = installation;
  validateRegistration(registration);
  const { workload, hook: httpHook } = registration.spec;
  const hook = chosen(registration, HOOK_ANNOTATION, hooks);
  if (hook && httpHook) {
    throw new RegistrationError(
      `spec.hook and the annotation ${HOOK_ANNOTATION} exclude each other`,
    );
  }
  const byName = Object.fromEntries(formFactors.map((custom) => [custom.name, custom]));
  const formFactor =
    chosen(registration, FORM_FACTOR_ANNOTATION, byName) ??
    (workload.formFactor?.knativeService
      ? knativeFormFactor(registration)
      : deploymentFormFactor(registration, installation));

  const { happy, all } = formFactor.getStatusConditions();
  const fromHook = (hook ?? httpHook) && workload.statusConfiguration?.conditionsFromHook;
  const statuses = new StatusManagerFactory();
  statuses.updateConditionSet(happy, ...all, ...(fromHook ?? []).map(({ type }) => type));
  const standard = createRenderer(registration, installation);
  const renderer = customize?.(standard, registration) ?? standard;
  return { objects: createObjectManager(registration, renderer, statuses), formFactor, hook };
}
