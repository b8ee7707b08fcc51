import type { DeepReadonly, ObjectOf } from "@keelson/types";
import { conditions, defineResource, z } from "@keelson/types/schema";

const text = (description: string) => z.string().describe(description);
const optional = z.boolean().optional().describe("Whether the source may be missing.");

const keySelector = (description: string) =>
  z
    .object({
      name: text("The ConfigMap or Secret.").optional(),
      key: text("The key in it."),
      optional,
    })
    .optional()
    .describe(description);

const fieldSelector = (description: string) =>
  z
    .object({
      fieldPath: text("The pod's field, such as metadata.name."),
      apiVersion: text("The version that the path is written for.").optional(),
    })
    .optional()
    .describe(description);

const files = {
  items: z
    .array(
      z.object({
        key: text("The key to mount."),
        path: text("The file's name in the volume."),
        mode: z.int().optional().describe("The file's permission bits."),
      }),
    )
    .optional()
    .describe("The keys to mount; all by default."),
  defaultMode: z.int().optional().describe("The permission bits of files that state none."),
  optional,
};

const volume = {
  name: text("The volume's name.").optional(),
  mountPath: text("Where the container sees it.").optional(),
  mountFrom: z
    .object({
      configMapPath: z
        .object({ name: text("The ConfigMap.").optional(), ...files })
        .optional()
        .describe("Mounts a ConfigMap."),
      secretPath: z
        .object({ secretName: text("The Secret.").optional(), ...files })
        .optional()
        .describe("Mounts a Secret."),
    })
    .optional()
    .describe("The source. Under fromSpec, its name and keys are paths into the instance."),
};

const addedVariable = z.object({
  name: text("The variable's name.").optional(),
  value: text("A literal value.").optional(),
  valueFrom: z
    .object({
      configMap: keySelector("A key of a ConfigMap in the instance's namespace."),
      secret: keySelector("A key of a Secret in the instance's namespace."),
      field: fieldSelector("A field of the pod."),
      fieldRef: fieldSelector("Another spelling of field."),
    })
    .optional()
    .describe("A value that the kubelet looks up."),
  valueFromControllerConfigMap: keySelector(
    "A key of a ConfigMap in the operator's namespace, copied into the variable.",
  ),
});

const path = text("The dotted path of a field, such as spec.auth.user.");

const fieldVariable = z.object({
  path,
  name: text("The variable's name, instead of the derived one.").optional(),
  default: z
    .object({
      value: text("A literal value.").optional(),
      configMap: keySelector("A key of a ConfigMap in the instance's namespace."),
      secret: keySelector("A key of a Secret in the instance's namespace."),
    })
    .optional()
    .describe("What to use when the field is absent or null."),
  defaultValue: text("Another spelling of default.value.").optional(),
  valueFrom: z
    .object({
      configMapPath: keySelector("Paths of the fields that name a ConfigMap and its key."),
      secretPath: keySelector("Paths of the fields that name a Secret and its key."),
      builtInFunc: z
        .object({
          name: text("The function: resolveAddress."),
          args: z.array(z.string()).optional().describe("No function takes any."),
        })
        .optional()
        .describe("Computes the value from the field."),
    })
    .optional()
    .describe("Where the value comes from, instead of the field's own text."),
});

const parameterConfiguration = z.object({
  global: z
    .object({ defaultPrefix: text("Put before every derived name.").optional() })
    .optional()
    .describe("Settings for all fields."),
  add: z
    .object({
      toEnv: z.array(addedVariable).optional().describe("Variables."),
      toVolume: z.array(z.object(volume)).optional().describe("Volumes."),
    })
    .optional()
    .describe("What every instance gets, whatever its spec."),
  fromSpec: z
    .object({
      skip: z.array(z.object({ path })).optional().describe("Fields to leave out."),
      toEnv: z.array(fieldVariable).optional().describe("Fields with a name, default or source."),
      toVolume: z
        .array(z.object({ path, ...volume }))
        .optional()
        .describe("Fields that become volumes."),
    })
    .optional()
    .describe("Rules for single fields of the instance."),
});

const formFactor = z.object({
  deployment: z
    .object({
      replicas: z.int().describe("The number of pods, until something else scales them."),
      service: z
        .object({
          port: z.int().describe("The Service's port."),
          targetPort: z.int().describe("The container's port."),
        })
        .optional()
        .describe("Adds a Service."),
    })
    .optional()
    .describe("A Deployment for each instance."),
  knativeService: z
    .object({
      minScale: z.int().optional().describe("The fewest pods."),
      maxScale: z.int().optional().describe("The most pods."),
      visibility: text("Knative's visibility label, such as cluster-local.").optional(),
    })
    .optional()
    .describe("A Knative Service for each instance. It wins over deployment."),
});

const statusConfiguration = z.object({
  add: z
    .array(
      z.object({
        path: text("Where to write, such as status.sinkUri."),
        valueFrom: z
          .object({ path: text("A field's path, or $added.NAME.") })
          .optional()
          .describe("The variable whose value is written."),
      }),
    )
    .optional()
    .describe("Rendered values to show in the instance's status."),
  conditionsFromHook: z
    .array(z.object({ type: text("The condition's type.") }))
    .optional()
    .describe("Conditions that the hook sets, and that Ready waits for."),
});

/** An object that has an address, a URL, or both. */
export const destination = z.object({
  ref: z
    .object({
      apiVersion: text("The object's API version; v1 by default.").optional(),
      kind: text("The object's kind."),
      name: text("The object's name."),
      namespace: text("The object's namespace.").optional(),
    })
    .optional()
    .describe("A Service, or an object with status.address.url."),
  uri: text("A URL; with ref, the parts of one to replace.").optional(),
});

const hook = z.object({
  version: text("The protocol's version: v1."),
  address: destination.describe("Where to send requests."),
  timeout: text("An ISO 8601 duration; PT15S by default.").optional(),
  capabilities: z
    .array(z.string())
    .optional()
    .describe("When to call: pre-reconcile, post-reconcile, finalize."),
});

/** Ties a CRD to a container image. */
export const CRDRegistration = defineResource({
  group: "scoby.triggermesh.io",
  version: "v1alpha1",
  kind: "CRDRegistration",
  description: "Ties a CRD to a container image, so that each instance becomes a workload.",
  scope: "Cluster",
  shortNames: ["crdreg"],
  spec: z
    .object({
      crd: text("The CRD's name, such as webapps.example.com."),
      hook: hook.optional().describe("An HTTP service that takes part in each reconcile."),
      workload: z
        .object({
          fromImage: z.object({ repo: text("The full image reference.") }).describe("What to run."),
          formFactor: formFactor.optional().describe("How to run it; a Deployment by default."),
          parameterConfiguration: parameterConfiguration
            .optional()
            .describe("How an instance's spec becomes variables and volumes."),
          statusConfiguration: statusConfiguration
            .optional()
            .describe("What else an instance's status shows."),
        })
        .describe("What each instance becomes."),
    })
    .describe("The CRD and its workload."),
  status: z
    .object({
      observedGeneration: z.int().describe("The generation that this status describes."),
      annotations: z
        .record(z.string(), z.string())
        .describe("hookURL is the hook's resolved address. The rest is Keelson's own record."),
      conditions: conditions().describe("CRDExists, ControllerReady and Ready."),
    })
    .describe("Whether instances are being served."),
  columns: { CRD: "spec.crd", Ready: { condition: "Ready" } },
});
export type CRDRegistration = ObjectOf<typeof CRDRegistration>;

type Parameters = z.output<typeof parameterConfiguration>;
type Rules<Section extends "add" | "fromSpec", List extends "toEnv" | "toVolume"> = DeepReadonly<
  NonNullable<NonNullable<Parameters[Section]>[List]>[number]
>;
export type AddedVariable = Rules<"add", "toEnv">;
export type FieldVariable = Rules<"fromSpec", "toEnv">;
export type VolumeRule = Rules<"add", "toVolume">;
export type Destination = DeepReadonly<z.output<typeof destination>>;
