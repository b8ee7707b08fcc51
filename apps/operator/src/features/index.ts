import { apply } from "./apply/index.ts";
import { cloudconfig } from "./cloudconfig/index.ts";
import { dashboard } from "./dashboard/index.ts";
import { membership } from "./membership/index.ts";
import { placement } from "./placement/index.ts";
import { rollout } from "./rollout/index.ts";
import { workloads } from "./workloads/index.ts";

export const features = [apply, workloads, placement, membership, rollout, cloudconfig, dashboard];
