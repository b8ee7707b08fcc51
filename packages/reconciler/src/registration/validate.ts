import { RegistrationError } from "../errors.ts";
import type { CRDRegistration, VolumeRule } from "./resource.ts";

const CAPABILITIES = ["pre-reconcile", "post-reconcile", "finalize"];
const PARAMETERS = "spec.workload.parameterConfiguration";

function* volumeProblems(list: string, rules: readonly VolumeRule[] = []) {
  for (const [index, rule] of rules.entries()) {
    for (const field of ["name", "mountPath"] as const) {
      if (!rule[field]) yield `${PARAMETERS}.${list}[${index}].${field} is missing`;
    }
  }
}

function* problemsOf({ spec: { hook, workload } }: CRDRegistration) {
  const { add, fromSpec } = workload.parameterConfiguration ?? {};
  for (const [index, rule] of (add?.toEnv ?? []).entries()) {
    const hasSource = rule.value ?? rule.valueFrom ?? rule.valueFromControllerConfigMap;
    if (hasSource && !rule.name) yield `${PARAMETERS}.add.toEnv[${index}].name is missing`;
  }
  for (const [index, rule] of (fromSpec?.toEnv ?? []).entries()) {
    const name = rule.valueFrom?.builtInFunc?.name;
    if (name !== undefined && name !== "resolveAddress") {
      yield `${PARAMETERS}.fromSpec.toEnv[${index}].valueFrom.builtInFunc.name is "${name}", but the only function is resolveAddress`;
    }
  }
  yield* volumeProblems("add.toVolume", add?.toVolume);
  yield* volumeProblems("fromSpec.toVolume", fromSpec?.toVolume);
  for (const [index, { path }] of (workload.statusConfiguration?.add ?? []).entries()) {
    if (!/^status\.(?!conditions(\.|$))./.test(path)) {
      yield `spec.workload.statusConfiguration.add[${index}].path is "${path}", but must name a field under status, other than conditions`;
    }
  }
  for (const [index, capability] of (hook?.capabilities ?? []).entries()) {
    if (!CAPABILITIES.includes(capability)) {
      yield `spec.hook.capabilities[${index}] is "${capability}", which is not one of ${CAPABILITIES.join(", ")}`;
    }
  }
}

/** Throws a `RegistrationError` that lists every mistake which the schema lets through. */
export function validateRegistration(registration: CRDRegistration): void {
  const problems = [...problemsOf(registration)];
  if (problems.length > 0) throw new RegistrationError(problems.join("; "));
}
