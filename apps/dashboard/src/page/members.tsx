import { useState } from "preact/hooks";
import { Absent, FeedProblems } from "./feeds.tsx";
import type { Tables } from "./live.ts";
import { Card, List, Moment, Search } from "./parts.tsx";
import { linkTo } from "./route.ts";
import { Badge } from "./status.tsx";
import { byName, counted, labelsOf, matches } from "./text.ts";

export function MembersView({ tables }: { tables: Tables }) {
  const [search, setSearch] = useState("");
  const members = [...tables.members.values()]
    .filter((member) => matches(search, member.name, member.state, ...labelsOf(member)))
    .sort(
      (a, b) =>
        Number(a.state === "Healthy") - Number(b.state === "Healthy") || byName(a.name, b.name),
    );
  return (
    <>
      <h1>Members</h1>
      <FeedProblems tables={tables} table="members" />
      {tables.members.size === 0 ? (
        <Absent tables={tables} table="members">
          Add a cluster with <code>keelson join NAME --member-kubeconfig FILE</code>.
        </Absent>
      ) : (
        <Card
          title={counted(members.length, "member")}
          tools={<Search label="Name, label or state" value={search} onChange={setSearch} />}
        >
          <List
            columns={["Cluster", "State", "Labels and taints", "Nodes", "Last heartbeat"]}
            items={members}
            keyOf={({ name }) => name}
            cells={(member) => [
              <a href={linkTo({ cluster: member.name })}>{member.name}</a>,
              <>
                <Badge state={member.state} />
                <small>{member.message}</small>
              </>,
              [...labelsOf(member), ...member.taints.map((taint) => `${taint}:NoSchedule`)].map(
                (text) => <code class="tag">{text}</code>,
              ),
              member.nodes ?? "–",
              <Moment time={member.lastSeen} />,
            ]}
          />
        </Card>
      )}
    </>
  );
}
