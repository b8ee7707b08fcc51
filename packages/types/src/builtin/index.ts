// Each name is both a type and the resource to hand to a client or a controller.
import type * as k8s from "@kubernetes/client-node";
import { resource, type Resource } from "../resource.ts";
import type { KubeObject } from "../object.ts";
import type { Wire, WireObject } from "./wire.ts";

export type { Wire, WireObject };

const group =
  (apiVersion: string) =>
  <T extends KubeObject>(
    kind: string,
    options?: { plural?: string; namespaced?: boolean },
  ): Resource<T> =>
    resource({ apiVersion, kind, ...options });
const clusterScoped = { namespaced: false };

const core = group("v1");
export type ConfigMap = WireObject<k8s.V1ConfigMap>;
export const ConfigMap: Resource<ConfigMap> = core("ConfigMap");
export type Endpoints = WireObject<k8s.V1Endpoints>;
export const Endpoints: Resource<Endpoints> = core("Endpoints", { plural: "endpoints" });
export type LimitRange = WireObject<k8s.V1LimitRange>;
export const LimitRange: Resource<LimitRange> = core("LimitRange");
export type Namespace = WireObject<k8s.V1Namespace>;
export const Namespace: Resource<Namespace> = core("Namespace", clusterScoped);
export type Node = WireObject<k8s.V1Node>;
export const Node: Resource<Node> = core("Node", clusterScoped);
export type PersistentVolume = WireObject<k8s.V1PersistentVolume>;
export const PersistentVolume: Resource<PersistentVolume> = core("PersistentVolume", clusterScoped);
export type PersistentVolumeClaim = WireObject<k8s.V1PersistentVolumeClaim>;
export const PersistentVolumeClaim: Resource<PersistentVolumeClaim> = core("PersistentVolumeClaim");
export type Pod = WireObject<k8s.V1Pod>;
export const Pod: Resource<Pod> = core("Pod");
export type ReplicationController = WireObject<k8s.V1ReplicationController>;
export const ReplicationController: Resource<ReplicationController> = core("ReplicationController");
export type ResourceQuota = WireObject<k8s.V1ResourceQuota>;
export const ResourceQuota: Resource<ResourceQuota> = core("ResourceQuota");
export type Secret = WireObject<k8s.V1Secret>;
export const Secret: Resource<Secret> = core("Secret");
export type Service = WireObject<k8s.V1Service>;
export const Service: Resource<Service> = core("Service");
export type ServiceAccount = WireObject<k8s.V1ServiceAccount>;
export const ServiceAccount: Resource<ServiceAccount> = core("ServiceAccount");

const apps = group("apps/v1");
export type ControllerRevision = WireObject<k8s.V1ControllerRevision>;
export const ControllerRevision: Resource<ControllerRevision> = apps("ControllerRevision");
export type DaemonSet = WireObject<k8s.V1DaemonSet>;
export const DaemonSet: Resource<DaemonSet> = apps("DaemonSet");
export type Deployment = WireObject<k8s.V1Deployment>;
export const Deployment: Resource<Deployment> = apps("Deployment");
export type ReplicaSet = WireObject<k8s.V1ReplicaSet>;
export const ReplicaSet: Resource<ReplicaSet> = apps("ReplicaSet");
export type StatefulSet = WireObject<k8s.V1StatefulSet>;
export const StatefulSet: Resource<StatefulSet> = apps("StatefulSet");

const batch = group("batch/v1");
export type CronJob = WireObject<k8s.V1CronJob>;
export const CronJob: Resource<CronJob> = batch("CronJob");
export type Job = WireObject<k8s.V1Job>;
export const Job: Resource<Job> = batch("Job");

const autoscaling = group("autoscaling/v2");
export type HorizontalPodAutoscaler = WireObject<k8s.V2HorizontalPodAutoscaler>;
export const HorizontalPodAutoscaler: Resource<HorizontalPodAutoscaler> =
  autoscaling("HorizontalPodAutoscaler");

const policy = group("policy/v1");
export type PodDisruptionBudget = WireObject<k8s.V1PodDisruptionBudget>;
export const PodDisruptionBudget: Resource<PodDisruptionBudget> = policy("PodDisruptionBudget");

const networking = group("networking.k8s.io/v1");
export type Ingress = WireObject<k8s.V1Ingress>;
export const Ingress: Resource<Ingress> = networking("Ingress");
export type IngressClass = WireObject<k8s.V1IngressClass>;
export const IngressClass: Resource<IngressClass> = networking("IngressClass", clusterScoped);
export type NetworkPolicy = WireObject<k8s.V1NetworkPolicy>;
export const NetworkPolicy: Resource<NetworkPolicy> = networking("NetworkPolicy");

const discovery = group("discovery.k8s.io/v1");
export type EndpointSlice = WireObject<k8s.V1EndpointSlice>;
export const EndpointSlice: Resource<EndpointSlice> = discovery("EndpointSlice");

const rbac = group("rbac.authorization.k8s.io/v1");
export type ClusterRole = WireObject<k8s.V1ClusterRole>;
export const ClusterRole: Resource<ClusterRole> = rbac("ClusterRole", clusterScoped);
export type ClusterRoleBinding = WireObject<k8s.V1ClusterRoleBinding>;
export const ClusterRoleBinding: Resource<ClusterRoleBinding> = rbac(
  "ClusterRoleBinding",
  clusterScoped,
);
export type Role = WireObject<k8s.V1Role>;
export const Role: Resource<Role> = rbac("Role");
export type RoleBinding = WireObject<k8s.V1RoleBinding>;
export const RoleBinding: Resource<RoleBinding> = rbac("RoleBinding");

const coordination = group("coordination.k8s.io/v1");
export type Lease = WireObject<k8s.V1Lease>;
export const Lease: Resource<Lease> = coordination("Lease");

const events = group("events.k8s.io/v1");
export type Event = WireObject<k8s.EventsV1Event>;
export const Event: Resource<Event> = events("Event");

const storage = group("storage.k8s.io/v1");
export type StorageClass = WireObject<k8s.V1StorageClass>;
export const StorageClass: Resource<StorageClass> = storage("StorageClass", clusterScoped);

const scheduling = group("scheduling.k8s.io/v1");
export type PriorityClass = WireObject<k8s.V1PriorityClass>;
export const PriorityClass: Resource<PriorityClass> = scheduling("PriorityClass", clusterScoped);

const certificates = group("certificates.k8s.io/v1");
export type CertificateSigningRequest = WireObject<k8s.V1CertificateSigningRequest>;
export const CertificateSigningRequest: Resource<CertificateSigningRequest> = certificates(
  "CertificateSigningRequest",
  clusterScoped,
);

const admissionregistration = group("admissionregistration.k8s.io/v1");
export type MutatingWebhookConfiguration = WireObject<k8s.V1MutatingWebhookConfiguration>;
export const MutatingWebhookConfiguration: Resource<MutatingWebhookConfiguration> =
  admissionregistration("MutatingWebhookConfiguration", clusterScoped);
export type ValidatingWebhookConfiguration = WireObject<k8s.V1ValidatingWebhookConfiguration>;
export const ValidatingWebhookConfiguration: Resource<ValidatingWebhookConfiguration> =
  admissionregistration("ValidatingWebhookConfiguration", clusterScoped);
export type ValidatingAdmissionPolicy = WireObject<k8s.V1ValidatingAdmissionPolicy>;
export const ValidatingAdmissionPolicy: Resource<ValidatingAdmissionPolicy> = admissionregistration(
  "ValidatingAdmissionPolicy",
  clusterScoped,
);
export type ValidatingAdmissionPolicyBinding = WireObject<k8s.V1ValidatingAdmissionPolicyBinding>;
export const ValidatingAdmissionPolicyBinding: Resource<ValidatingAdmissionPolicyBinding> =
  admissionregistration("ValidatingAdmissionPolicyBinding", clusterScoped);

const authorization = group("authorization.k8s.io/v1");
export type SelfSubjectAccessReview = WireObject<k8s.V1SelfSubjectAccessReview>;
export const SelfSubjectAccessReview: Resource<SelfSubjectAccessReview> = authorization(
  "SelfSubjectAccessReview",
  clusterScoped,
);
export type SubjectAccessReview = WireObject<k8s.V1SubjectAccessReview>;
export const SubjectAccessReview: Resource<SubjectAccessReview> = authorization(
  "SubjectAccessReview",
  clusterScoped,
);

export type Container = Wire<k8s.V1Container>;
export type EnvVar = Wire<k8s.V1EnvVar>;
export type PodSpec = Wire<k8s.V1PodSpec>;
export type PolicyRule = Wire<k8s.V1PolicyRule>;
export type Volume = Wire<k8s.V1Volume>;
export type VolumeMount = Wire<k8s.V1VolumeMount>;
