import { useMemo, useState } from "preact/hooks";
import type { PlacementRow } from "../../protocol.ts";
import { linkTo } from "../route.ts";
import { Badge, toneOf } from "../status.tsx";
import { formatCount } from "../text.ts";

/** Fewer clusters than this are easier to read by name. */
export const MIN_MAP_SIZE = 7;

const NOT_PLACED = "Not placed";

/** How many squares a line holds: small fleets get large squares. */
const widthFor = (count: number) => (count <= 100 ? 50 : count <= 1000 ? 100 : 200);

function statesOf({ groups }: PlacementRow, columns: readonly string[]): string[] {
  const states = new Map<string, string>();
  for (const { phase, isDrifted, clusters } of groups) {
    const state = isDrifted && phase === "Ready" ? "Drifted" : phase;
    for (const name of clusters) states.set(name, state);
  }
  return columns.map((name) => states.get(name) ?? NOT_PLACED);
}

/** One path for each state, whose dashes are the squares, so that a row is a few elements. */
function layersOf(states: readonly string[], width: number) {
  const layers = new Map<string, { path: string; count: number }>();
  for (const [index, state] of states.entries()) {
    const layer = layers.get(state) ?? { path: "", count: 0 };
    const x = index % width;
    if (x === 0 || states[index - 1] !== state)
      layer.path += `M${x} ${Math.floor(index / width) + 0.4}`;
    layer.path += "h1";
    layer.count++;
    layers.set(state, layer);
  }
  return [...layers].sort(([a], [b]) => a.localeCompare(b));
}

/** A placement's clusters as squares. Pointer and arrow keys pick one; a click or Enter opens it. */
export function ClusterMap({ row, columns }: { row: PlacementRow; columns: readonly string[] }) {
  const width = widthFor(columns.length);
  const states = useMemo(() => statesOf(row, columns), [row, columns]);
  const layers = useMemo(() => layersOf(states, width), [states]);
  const [picked, pick] = useState(-1);
  const cluster = columns[picked];

  function point({ currentTarget, clientX, clientY }: PointerEvent): void {
    const box = (currentTarget as Element).getBoundingClientRect();
    const cellAt = (offset: number) => Math.floor((offset * width) / box.width);
    pick(cellAt(clientY - box.top) * width + cellAt(clientX - box.left));
  }

  function move(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    pick((index) => (columns[index + step] ? index + step : index));
  }

  return (
    <>
      <a
        class="map"
        href={linkTo({ placement: row.key, ...(cluster && { cluster }) })}
        aria-label={`Clusters of ${row.key}. Arrow keys pick one.`}
        onPointerMove={point}
        onPointerLeave={() => pick(-1)}
        onFocus={() => pick(Math.max(picked, 0))}
        onBlur={() => pick(-1)}
        onKeyDown={move}
      >
        <svg viewBox={`0 0 ${width} ${Math.ceil(columns.length / width)}`} aria-hidden="true">
          {layers.map(([state, { path }]) => (
            <path key={state} class={state === NOT_PLACED ? "vacant" : toneOf(state)} d={path} />
          ))}
          {cluster && (
            <rect x={picked % width} y={Math.floor(picked / width)} width="0.8" height="0.8" />
          )}
        </svg>
      </a>
      <p class="legend">
        {layers.map(([state, { count }]) => {
          const text = `${formatCount(count)} ${state.toLowerCase()}`;
          return state === NOT_PLACED ? <small>{text}</small> : <Badge state={state} text={text} />;
        })}
        <output>{cluster && `${cluster}: ${states[picked]?.toLowerCase()}`}</output>
      </p>
    </>
  );
}
