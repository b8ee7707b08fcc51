export const code = (text: string) => `\`${text}\``;

const cell = (text: string) =>
  text
    .replaceAll("|", "\\|")
    .replaceAll(/\s+/g, " ")
    .replaceAll(/`[^`]*`|[<*]/g, (match) => (match.length > 1 ? match : `\\${match}`));

export const table = (heads: string[], rows: string[][]) =>
  [heads, heads.map(() => "---"), ...rows]
    .map((row) => `| ${row.map(cell).join(" | ")} |`)
    .join("\n");
