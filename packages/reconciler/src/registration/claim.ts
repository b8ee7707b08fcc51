import { compareBytewise } from "@keelson/types";
import { RegistrationError } from "../errors.ts";
import type { CRDRegistration } from "./resource.ts";

/** The key in a registration's `status.annotations` that names the CRD which it serves. */
export const SERVED_CRD = "keelson.dev/crd";

export const servedCrdOf = ({ status }: CRDRegistration): string | undefined =>
  status?.annotations?.[SERVED_CRD];

/** Of the registrations for a CRD, the one that already serves it, or else the oldest. */
export function holderOf(
  crd: string,
  registrations: readonly CRDRegistration[],
): CRDRegistration | undefined {
  const rank = (registration: CRDRegistration) => {
    const { creationTimestamp = "~", name } = registration.metadata;
    return `${Number(servedCrdOf(registration) !== crd)} ${creationTimestamp} ${name}`;
  };
  const candidates = registrations.filter(({ spec }) => spec.crd === crd);
  return candidates.sort((a, b) => compareBytewise(rank(a), rank(b)))[0];
}

/** Throws a `RegistrationError` if another of the registrations has the better claim to the CRD. */
export function assertHolds(
  { metadata, spec }: CRDRegistration,
  registrations: readonly CRDRegistration[],
): void {
  const holder = holderOf(spec.crd, registrations)?.metadata.name;
  if (holder !== undefined && holder !== metadata.name) {
    throw new RegistrationError(`spec.crd: ${spec.crd} already has the registration ${holder}`);
  }
}
