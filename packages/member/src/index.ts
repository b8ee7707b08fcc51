export {
  joinPull,
  joinPush,
  type Access,
  type JoinOptions,
  type PullOptions,
} from "./enrolment/join.ts";
export { leave, type LeaveOptions } from "./enrolment/leave.ts";
export { healthCheckControllers } from "./health/controller.ts";
export { HealthCheck } from "./health/health-check.ts";
export {
  memberControllers,
  pullController,
  pushController,
  type HostOptions,
} from "./hosting/host.ts";
