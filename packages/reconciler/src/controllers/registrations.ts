import { isForbidden } from "@keelson/client";
import {
  controller,
  KindNotServedError,
  MissingPermissionError,
  TerminalError,
  type Context,
  type Controller,
  type Manager,
} from "@keelson/runtime";
import {
  CustomResourceDefinition,
  findCondition,
  messageOf,
  qualifiedName,
  stringifyJson,
} from "@keelson/types";
import { RegistrationError, RenderError } from "../errors.ts";
import type { ChildKind } from "../form-factors/children.ts";
import { httpHook } from "../hooks/http-hook.ts";
import { assemble, childKindsOf, choicesOf, type Extensions } from "../registration/assemble.ts";
import { assertHolds, holderOf, SERVED_CRD, servedCrdOf } from "../registration/claim.ts";
import { CRDRegistration } from "../registration/resource.ts";
import { targetOf } from "../registration/target.ts";
import { resolveAddress } from "../render/address.ts";
import { withDefaults, type RenderSettings } from "../settings.ts";
import { StatusManagerFactory, type StatusManager } from "../status/status-manager.ts";
import { FINALIZER, instanceController, releaseInstances } from "./instances.ts";
import { followingLookups } from "./lookups.ts";
import { withInstanceRights } from "./permissions.ts";
import { RunningInstances } from "./running.ts";

/** What `workloadControllers` takes. */
export interface WorkloadOptions extends Partial<RenderSettings>, Extensions {
  /** The namespaces whose instances are served. All by default. */
  readonly namespaces?: readonly string[];
}

type RegistrationContext = Context<CRDRegistration>;

const statuses = new StatusManagerFactory().updateConditionSet("Ready", "CRDExists", "ControllerReady");

/** The established CRD of this name. One watch for each spares holding every CRD of the cluster. */
async function followCrd(name: string, { follow }: RegistrationContext) {
  const fieldSelector = `metadata.name=${name.replace(/[\\,=]/g, "\\$&")}`;
  const crd = (await follow(CustomResourceDefinition, { fieldSelector })).get(name);
  return findCondition(crd, "Established")?.status === "True" ? crd : undefined;
}

async function installed(kinds: readonly ChildKind[], context: RegistrationContext) {
  const found = [];
  for (const kind of kinds) {
    const isBuiltIn = !kind.resource.group.includes(".");
    if (isBuiltIn || (await followCrd(qualifiedName(kind.resource), context))) found.push(kind);
  }
  return found;
}

/** Whether a watch will wake the registration once the cause is gone. */
const isWatched = (error: unknown) =>
  [RegistrationError, RenderError, MissingPermissionError, KindNotServedError].some(
    (type) => error instanceof type,
  );

/** The controller of registrations, which runs a controller for the instances of each. */
export function workloadControllers(options: WorkloadOptions = {}): Controller[] {
  const settings = withDefaults(options);
  const { namespaces = [] } = options;
  const childKinds = childKindsOf(options);
  const byManager = new WeakMap<Manager, RunningInstances>();

  function instancesOf(manager: Manager): RunningInstances {
    const instances = byManager.get(manager) ?? new RunningInstances();
    byManager.set(manager, instances);
    return instances;
  }

  async function release(crdName: string, registration: CRDRegistration, context: RegistrationContext) {
    const { client, manager } = context;
    await instancesOf(manager).stop(registration.metadata.name);
    try {
      const crd = await client.find(CustomResourceDefinition, crdName);
      if (crd) await releaseInstances(client, targetOf(crd).resource, namespaces);
    } catch (error) {
      if (error instanceof RegistrationError) return; // a CRD that was never served
      // The role is often deleted with the registration. That matters only if finalizers were set.
      const mayHoldInstances =
        registration.spec.hook?.capabilities?.includes("finalize") ?? choicesOf(registration).hook;
      if (mayHoldInstances || !isForbidden(error)) throw error;
    }
  }

  async function serve(registration: CRDRegistration, status: StatusManager, context: RegistrationContext) {
    const { metadata, spec } = registration;
    const instances = instancesOf(context.manager);
    let failure = { type: "ControllerReady", reason: "CONTROLLERFAILED" };
    let keepsTrying = false;
    try {
      const served = servedCrdOf(registration);
      if (served && served !== spec.crd) {
        await release(served, registration, context);
        status.setAnnotation(SERVED_CRD, undefined);
      }

      failure = { type: "CRDExists", reason: "CRDERROR" };
      const crd = await followCrd(spec.crd, context);
      if (!crd) throw new RegistrationError(`spec.crd: the CRD ${spec.crd} is not installed`);
      status.setCondition({ type: "CRDExists", status: "True", reason: "CRDEXIST" });

      failure = { type: "ControllerReady", reason: "CONTROLLERFAILED" };
      assertHolds(registration, context.cache.list(CRDRegistration));
      const target = targetOf(crd);
      const assembly = assemble(registration, settings, options);
      status.setAnnotation(SERVED_CRD, spec.crd);

      failure.reason = "HOOKFAILED";
      status.setAnnotation("hookURL", undefined);
      const hookUrl = spec.hook && (await resolveAddress(spec.hook.address, {
        field: "spec.hook.address",
        clusterDomain: settings.clusterDomain,
        lookups: followingLookups(context),
      }));
      status.setAnnotation("hookURL", hookUrl);
      const hook = spec.hook && hookUrl ? httpHook(hookUrl, spec.hook) : assembly.hook;

      failure.reason = "CONTROLLERFAILED";
      const own = Object.values(assembly.formFactor.kinds).map(({ resource }) => qualifiedName(resource));
      const others = childKinds.filter(({ resource }) => !own.includes(qualifiedName(resource)));
      const formerKinds = await installed(others, context);
      const { name, uid } = metadata;
      const inputs = [uid, spec, choicesOf(registration), crd.metadata.uid, target, hookUrl, formerKinds];
      keepsTrying = true;
      await instances.ensure(
        name,
        stringifyJson(inputs),
        () => instanceController({ name, target, assembly: { ...assembly, hook }, formerKinds, namespaces }),
        context,
      );
      status.setCondition({ type: "ControllerReady", status: "True", reason: "CONTROLLERSTARTED" });
    } catch (error) {
      context.signal.throwIfAborted();
      const message = messageOf(error);
      if (!keepsTrying) await instances.stop(metadata.name);
      status.setCondition({ type: "ControllerReady", status: "Unknown", reason: "UNKNOWN" });
      status.setCondition({ ...failure, status: "False", message });
      context.events.warning(failure.reason, message);
      throw isWatched(error) ? new TerminalError(message, { cause: error }) : error;
    }
  }

  async function reporting(
    registration: CRDRegistration,
    context: RegistrationContext,
    work: (status: StatusManager) => Promise<void>,
  ) {
    const status = statuses.forObject(registration);
    try {
      await work(status);
    } finally {
      status.setObservedGeneration(registration.metadata.generation);
      status.summarize();
      context.status.replace(status.toJSON());
    }
  }

  const registrations = controller("registrations", { replicas: "all" })
    .for(CRDRegistration)
    .watches(CRDRegistration, {
      map: ({ metadata, spec }, cache) =>
        cache
          .list(CRDRegistration)
          .filter((other) => other.spec.crd === spec.crd && other.metadata.name !== metadata.name)
          .map((rival) => rival.metadata),
    });

  return [
    withInstanceRights(registrations, childKinds, namespaces, settings.controllerNamespace)
      .finalize(FINALIZER, async (registration, context) => {
        const crd = servedCrdOf(registration) ?? registration.spec.crd;
        const holder = holderOf(crd, context.cache.list(CRDRegistration)) ?? registration;
        if (holder.metadata.name !== registration.metadata.name) return;
        try {
          await release(crd, registration, context);
        } catch (error) {
          const message = `cannot take the finalizer off its instances: ${messageOf(error)}`;
          context.status.notReady("CONDITIONSNOTOK", message);
          context.events.warning("CONTROLLERFAILED", message);
          throw error;
        }
      })
      .onGone(({ name }, { manager }) => instancesOf(manager).stop(name))
      .reconcile((registration, context) =>
        reporting(registration, context, (status) => serve(registration, status, context)),
      ),
  ];
}
