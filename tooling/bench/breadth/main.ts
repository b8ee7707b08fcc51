// Every command of the built binary and the entry points of every library, small and large.
import type { Table } from "../growth.ts";
import { clusterTables } from "./cluster.ts";
import { fileTables } from "./files.ts";
import { fleetTables } from "./fleet.ts";
import { objectTables } from "./objects.ts";
import { planningTables } from "./planning.ts";

const TABLES = [objectTables, planningTables, fileTables, clusterTables, fleetTables].flat();

const breadth: Table = async (options) => {
  const figures = [];
  for (const table of TABLES) figures.push(...(await table(options)));
  return figures;
};

export default breadth;
