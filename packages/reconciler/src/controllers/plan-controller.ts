import type { Context } from "@keelson/runtime";
import {
  CustomResourceDefinition,
  findCondition,
  nameSelector,
  qualifiedName,
  stringifyJson,
} from "@keelson/types";
import { RegistrationError } from "../errors.ts";
import type { ChildKind } from "../form-factors/children.ts";
import type { FormFactorReconciler } from "../form-factors/form-factor.ts";
import { httpHook } from "../hooks/http-hook.ts";
import { assemble, childKindsOf, choicesOf } from "../registration/assemble.ts";
import { assertHolds, SERVED_CRD } from "../registration/claim.ts";
import { CRDRegistration } from "../registration/resource.ts";
import { targetOf } from "../registration/target.ts";
import { resolveAddress } from "../render/address.ts";
import type { Installation } from "../installation.ts";
import { ADDED_PATHS, addedPathsOf } from "../status/added-values.ts";
import type { StatusManager } from "../status/status-manager.ts";
import { instanceController } from "./instances.ts";
import { followingLookups } from "./lookups.ts";
import type { ControllerPlan } from "./running-instances.ts";
import { step } from "./step.ts";

type RegistrationContext = Context<CRDRegistration>;

/** The established CRD of this name. One watch for each spares holding every CRD of the cluster. */
async function followCrd(name: string, { follow }: RegistrationContext) {
  const fieldSelector = nameSelector(name);
  const crd = (await follow(CustomResourceDefinition, { fieldSelector })).get(name);
  return findCondition(crd, "Established")?.status === "True" ? crd : undefined;
}

/** The installed kinds that this form factor does not make, but an earlier one may have. */
async function formerKindsOf(
  { kinds }: FormFactorReconciler,
  installation: Installation,
  context: RegistrationContext,
): Promise<ChildKind[]> {
  const own = Object.values(kinds).map(({ resource }) => qualifiedName(resource));
  const former = [];
  for (const kind of childKindsOf(installation)) {
    const name = qualifiedName(kind.resource);
    const isBuiltIn = !kind.resource.group.includes(".");
    if (!own.includes(name) && (isBuiltIn || (await followCrd(name, context)))) former.push(kind);
  }
  return former;
}

/**
 * The controller that a registration calls for.
 * Notes each finding in `status`, and throws a `StepError` at the first obstacle.
 */
export async function planController(
  registration: CRDRegistration,
  installation: Installation,
  status: StatusManager,
  context: RegistrationContext,
): Promise<ControllerPlan> {
  const {
    metadata: { name, uid },
    spec,
  } = registration;
  const { clusterDomain, namespaces } = installation;
  status.setAnnotation("hookURL", undefined);

  const crd = await step("CRDERROR", async () => {
    const found = await followCrd(spec.crd, context);
    if (!found) throw new RegistrationError(`spec.crd: the CRD ${spec.crd} is not installed`);
    return found;
  });
  status.setCondition({ type: "CRDExists", status: "True", reason: "CRDEXIST" });

  const { target, parts, formerKinds } = await step("CONTROLLERFAILED", async () => {
    assertHolds(registration, context.cache.list(CRDRegistration));
    const assembly = assemble(registration, installation);
    const former = await formerKindsOf(assembly.formFactor, installation, context);
    return { target: targetOf(crd), parts: assembly, formerKinds: former };
  });
  status.setAnnotation(SERVED_CRD, spec.crd);
  status.setAnnotation(ADDED_PATHS, addedPathsOf(registration).join("\n") || undefined);

  let assembly = parts;
  let hookUrl;
  if (spec.hook) {
    const { address } = spec.hook;
    const options = {
      field: "spec.hook.address",
      clusterDomain,
      lookups: followingLookups(context),
    };
    hookUrl = await step("HOOKFAILED", async () => httpUrl(await resolveAddress(address, options)));
    status.setAnnotation("hookURL", hookUrl);
    assembly = { ...parts, hook: httpHook(hookUrl, spec.hook, target.statusSchema) };
  }

  const inputs = [
    uid,
    spec,
    choicesOf(registration),
    crd.metadata.uid,
    target,
    hookUrl,
    formerKinds,
  ];
  return {
    fingerprint: stringifyJson(inputs),
    finalized: assembly.hook?.isFinalizer() ? target.resource : undefined,
    controller: instanceController({ name, target, assembly, formerKinds, namespaces }),
  };
}

function httpUrl(address: string): string {
  const url = URL.parse(address);
  // fetch would refuse it with an error that quotes the password, in every instance's status.
  if (url?.username || url?.password) {
    throw new RegistrationError("spec.hook.address: has a user or password, which hooks never get");
  }
  if (/^https?:$/.test(url?.protocol ?? "")) return address;
  throw new RegistrationError(`spec.hook.address: ${address} is not an http or https URL`);
}
