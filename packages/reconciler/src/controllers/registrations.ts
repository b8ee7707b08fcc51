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
import { CustomResourceDefinition, messageOf } from "@keelson/types";
import { RegistrationError, RenderError } from "../errors.ts";
import { childKindsOf, choicesOf } from "../registration/assemble.ts";
import { holderOf, servedCrdOf } from "../registration/claim.ts";
import { CRDRegistration } from "../registration/resource.ts";
import { targetOf } from "../registration/target.ts";
import { withDefaults, type WorkloadOptions } from "../installation.ts";
import { StatusManagerFactory, type StatusManager } from "../status/status-manager.ts";
import { FINALIZER, releaseInstances } from "./instances.ts";
import { withInstanceRights } from "./permissions.ts";
import { planController } from "./plan-controller.ts";
import { RunningInstances } from "./running-instances.ts";
import { step, StepError } from "./step.ts";

type RegistrationContext = Context<CRDRegistration>;

/** A watch wakes the registration once one of these is mended, so they need no retry. */
const WATCHED_FAILURES = [
  RegistrationError,
  RenderError,
  MissingPermissionError,
  KindNotServedError,
];

/** Shows a failed step on the registration, and gives the error that decides about a retry. */
function report(error: unknown, status: StatusManager, context: RegistrationContext): unknown {
  if (!(error instanceof StepError) || context.signal.aborted) return error;
  const { reason, message, cause } = error;
  const type = reason === "CRDERROR" ? "CRDExists" : "ControllerReady";
  status.setCondition({ type: "ControllerReady", status: "Unknown", reason: "UNKNOWN" });
  status.setCondition({ type, status: "False", reason, message });
  status.summarize();
  context.status.replace(status.toJSON());
  context.events.warning(reason, message);
  const isWatched = WATCHED_FAILURES.some((failure) => cause instanceof failure);
  return isWatched ? new TerminalError(message, { cause }) : error;
}

/** The controller of registrations, which runs a controller for the instances of each. */
export function workloadControllers(options: WorkloadOptions = {}): Controller[] {
  const installation = withDefaults(options);
  const statuses = new StatusManagerFactory();
  statuses.updateConditionSet("Ready", "CRDExists", "ControllerReady");
  const byManager = new WeakMap<Manager, RunningInstances>();

  function instancesOf(manager: Manager): RunningInstances {
    return byManager.getOrInsertComputed(manager, () => new RunningInstances());
  }

  /** Stops serving a CRD, and leaves none of its instances waiting for the hook. */
  async function release(
    name: string,
    registration: CRDRegistration,
    context: RegistrationContext,
  ) {
    const { client, manager } = context;
    await instancesOf(manager).stop(registration.metadata.name);
    try {
      const crd = await client.find(CustomResourceDefinition, name);
      if (crd) await releaseInstances(client, targetOf(crd).resource, installation.namespaces);
    } catch (error) {
      if (error instanceof RegistrationError) return; // a CRD that cannot have been served
      // The role is often deleted with the registration. That matters only if finalizers were set.
      const mayHoldInstances =
        registration.spec.hook?.capabilities?.includes("finalize") ?? choicesOf(registration).hook;
      if (!isForbidden(error)) throw error;
      if (mayHoldInstances) throw new Error(`cannot release the instances: ${messageOf(error)}`);
    }
  }

  async function serve(
    registration: CRDRegistration,
    status: StatusManager,
    context: RegistrationContext,
  ): Promise<void> {
    const { name } = registration.metadata;
    const instances = instancesOf(context.manager);
    const served = servedCrdOf(registration);
    if (served && served !== registration.spec.crd) {
      await step("CONTROLLERFAILED", () => release(served, registration, context));
      // What it remembers of the former CRD says nothing about the new one.
      status.setValue(undefined, "annotations");
      return serve({ ...registration, status: undefined }, status, context);
    }
    const plan = await planController(registration, installation, status, context).catch(
      async (error: unknown) => {
        await instances.stop(name);
        throw error;
      },
    );
    await step("CONTROLLERFAILED", () => instances.ensure(name, plan, context));
    status.setCondition({ type: "ControllerReady", status: "True", reason: "CONTROLLERSTARTED" });
    status.summarize();
    context.status.replace(status.toJSON());
  }

  async function retire(
    registration: CRDRegistration,
    _status: StatusManager,
    context: RegistrationContext,
  ) {
    const crd = servedCrdOf(registration) ?? registration.spec.crd;
    const holder = holderOf(crd, context.cache.list(CRDRegistration)) ?? registration;
    if (holder.metadata.name !== registration.metadata.name) return;
    await step("CONTROLLERFAILED", () => release(crd, registration, context));
  }

  const reporting =
    (work: typeof serve) => async (registration: CRDRegistration, context: RegistrationContext) => {
      const status = statuses.forObject(registration);
      status.setObservedGeneration(registration.metadata.generation);
      try {
        await work(registration, status, context);
      } catch (error) {
        throw report(error, status, context);
      }
    };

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
    withInstanceRights(registrations, childKindsOf(installation), installation)
      .finalize(FINALIZER, reporting(retire))
      // Another replica may have released the instances while this one still added finalizers.
      .onGone(({ name }, { manager, client }) =>
        instancesOf(manager).stop(name, async ({ finalized }) => {
          if (finalized) await releaseInstances(client, finalized, installation.namespaces);
        }),
      )
      .reconcile(reporting(serve)),
  ];
}
