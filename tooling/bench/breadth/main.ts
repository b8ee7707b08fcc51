// Every command of the built binary and the entry points of every library, small and large.
import { allOf } from "../growth.ts";
import { clusterTables } from "./cluster.ts";
import { fileTables } from "./files.ts";
import { fleetTables } from "./fleet.ts";
import { objectTables } from "./objects.ts";
import { planningTables } from "./planning.ts";

export default allOf([objectTables, planningTables, fileTables, clusterTables, fleetTables].flat());
