import { useState } from "preact/hooks";
import type { ConditionRow } from "../protocol.ts";
import { Absent, FeedProblems } from "./feeds.tsx";
import type { Tables } from "./live.ts";
import { Card, List, Search } from "./parts.tsx";
import { Badge } from "./status.tsx";
import { byName, counted, matches } from "./text.ts";

type Conditioned = { readonly conditions: readonly ConditionRow[] };

function stateOf({ conditions }: Conditioned): string {
  const status = conditions.find(({ type }) => type === "Ready")?.status;
  return status === "True" ? "Ready" : status === "False" ? "NotReady" : "Unknown";
}

function Conditions({ conditions }: Conditioned) {
  if (conditions.length === 0) return <small>None reported</small>;
  return (
    <ul class="conditions">
      {conditions.map(({ type, status, reason, message }) => (
        <li>
          <code>
            {type}={status}
          </code>{" "}
          <span class="quiet">{status === "True" ? message : message || reason}</span>
        </li>
      ))}
    </ul>
  );
}

export function InstancesView({ tables }: { tables: Tables }) {
  const [search, setSearch] = useState("");
  const registrations = [...tables.registrations.values()].sort((a, b) => byName(a.name, b.name));
  const instances = [...tables.instances.values()]
    .filter(({ key, registration }) => matches(search, key, registration))
    .map((instance) => ({ ...instance, isReady: stateOf(instance) === "Ready" }))
    .sort((a, b) => Number(a.isReady) - Number(b.isReady) || byName(a.key, b.key));
  const isLoading = tables.feeds
    .values()
    .some(({ table, state }) => table === "instances" && state !== "ready");
  return (
    <>
      <h1>Instances</h1>
      <FeedProblems tables={tables} table="registrations" />
      <FeedProblems tables={tables} table="instances" />
      {registrations.length === 0 ? (
        <Absent tables={tables} table="registrations">
          A CRDRegistration turns each instance of your CRD into a workload.
        </Absent>
      ) : (
        <>
          <Card title={counted(registrations.length, "registration")}>
            <List
              columns={["Registration", "State", "Image", "Conditions"]}
              items={registrations}
              keyOf={({ name }) => name}
              cells={(registration) => [
                <>
                  {registration.name}
                  <small>{registration.crd}</small>
                </>,
                <Badge state={stateOf(registration)} />,
                <code>{registration.image}</code>,
                <Conditions {...registration} />,
              ]}
            />
          </Card>
          <Card
            title={counted(instances.length, "instance")}
            tools={<Search label="Name or registration" value={search} onChange={setSearch} />}
          >
            {tables.instances.size === 0 ? (
              <p class="none">{isLoading ? "None has been read so far." : "No instances yet."}</p>
            ) : (
              <List
                columns={["Instance", "State", "Registration", "Conditions"]}
                items={instances}
                keyOf={({ registration, key }) => `${registration}/${key}`}
                cells={(instance) => [
                  instance.key,
                  <Badge state={stateOf(instance)} />,
                  instance.registration,
                  <Conditions {...instance} />,
                ]}
              />
            )}
          </Card>
        </>
      )}
    </>
  );
}
