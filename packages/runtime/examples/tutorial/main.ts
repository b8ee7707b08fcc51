import { rbacFor, runOperator } from "@keelson/runtime";
import { Website, websites } from "./website.ts";

const [command] = process.argv.slice(2);
if (command === "crd") console.log(JSON.stringify(Website.crd()));
else if (command === "rbac") console.log(JSON.stringify(rbacFor([websites]), undefined, 2));
else await runOperator({ controllers: [websites], leaderElection: { name: "websites" } });
