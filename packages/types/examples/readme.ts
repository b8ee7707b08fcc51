import type { ObjectOf } from "@keelson/types";
import { conditions, defineResource, immutable, z } from "@keelson/types/schema";

const Database = defineResource({
  group: "example.com",
  version: "v1",
  kind: "Database",
  spec: z.object({
    engine: immutable(z.enum(["postgres", "mysql"])),
    replicas: z.int32().min(1).default(1),
  }),
  status: z.object({ conditions: conditions() }),
  columns: { Engine: "spec.engine", Ready: { condition: "Ready" } },
});

const database: ObjectOf<typeof Database> = Database.schema.parse({
  apiVersion: "example.com/v1",
  kind: "Database",
  metadata: { name: "orders" },
  spec: { engine: "postgres" },
});

console.log(Database.crd().metadata.name, database.spec.replicas); // databases.example.com 1
