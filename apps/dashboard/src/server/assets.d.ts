/** The text of the page's files, as `src/build.ts` writes it. */
export const assets: Record<"index.html" | "main.js" | "style.css" | "icon.svg", string>;
