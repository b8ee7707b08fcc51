import type { PlacementRow } from "../../protocol.ts";
import { usePaged } from "../parts.tsx";
import { linkTo } from "../route.ts";
import { Badge } from "../status.tsx";
import { counted, sentence } from "../text.ts";
import { ClusterMap, MIN_MAP_SIZE } from "./cluster-map.tsx";

function Cell({ row, cluster }: { row: PlacementRow; cluster: string }) {
  const group = row.groups.find(({ clusters }) => clusters.includes(cluster));
  if (!group) return <small class="cell">Not placed</small>;
  const { phase, resourceIndex, isDrifted } = group;
  return (
    <a class="cell" href={linkTo({ placement: row.key, cluster })}>
      <Badge state={phase} /> {isDrifted && <Badge state="Drifted" />}
      <small>{resourceIndex === undefined ? "nothing yet" : `revision ${resourceIndex}`}</small>
    </a>
  );
}

export function Grid({
  rows,
  columns,
}: {
  rows: readonly PlacementRow[];
  columns: readonly string[];
}) {
  const [shown, more] = usePaged(rows);
  const isDense = columns.length >= MIN_MAP_SIZE;
  return (
    <div class="scroll">
      <table class="grid">
        <thead>
          <tr>
            <th scope="col">Placement</th>
            {(isDense ? [`${counted(columns.length, "cluster")}, in order of name`] : columns).map(
              (title) => (
                <th scope="col">{title}</th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.key}>
              <th scope="row">
                <a href={linkTo({ placement: row.key })}>{row.key}</a> <Badge state={row.phase} />
                <small>{sentence(row.message)}</small>
              </th>
              {isDense ? (
                <td>
                  <ClusterMap row={row} columns={columns} />
                </td>
              ) : (
                columns.map((cluster) => (
                  <td key={cluster}>
                    <Cell row={row} cluster={cluster} />
                  </td>
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
