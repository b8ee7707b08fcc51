import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { BINARY } from "../e2e/keelson.ts";
import type { Invariant } from "./observer.ts";

const START_OF_UPDATE = /const\{whenToTakeOver,whenToApply\}=(\w+)\.strategy;/;

/** For each invariant, a place in the built bundle and an edit of it that breaks that invariant. */
export const SABOTAGE = {
  // Deletes one Service that is still wanted.
  "wanted objects stay": [
    START_OF_UPDATE,
    '$&if(live.kind==="Service"&&live.metadata.namespace==="surging"&&!globalThis.hasDeleted)' +
      "globalThis.hasDeleted=await $1.member.client.delete(await $1.member.resolve(live),live.metadata);",
  ],
  // Clears a label that is someone else's.
  "foreign fields survive": [
    START_OF_UPDATE,
    '$&for(const key in live.metadata.labels)if(key.startsWith("foreign.")&&!key.endsWith("hub"))' +
      "await $1.member.client.patch(await $1.member.resolve(live),live.metadata,{metadata:{labels:{[key]:null}}});",
  ],
  maxUnavailable: [/budget\d*\.ready-\(target\d*-maxUnavailable\d*\)/, "99"],
  maxSurge: [/target\d*\+maxSurge\d*-budget\d*\.occupied/, "99"],
  // Rolls out any stored snapshot of one placement, not the newest.
  "revisions only advance": [
    /resourceIndex===void 0\|\|(?=`\$\{resourceIndexOf\d*\((\w+)\))/,
    '(Math.random()<0.7||!$1.metadata.name.startsWith("everywhere"))&&$&',
  ],
  // Asks for no approval.
  "stages wait": [/if\(holds\d*\(\w+,"ApprovalRequestApproved"\)\)(?=return)/, "if(true)"],
  // Never releases a deleted Work.
  converges: [/await ledger\.delete\(\);return true/, "return false"],
  // Writes its ledger again and again.
  "goes silent": [
    /function carryOut\([^)]*,(\w+)\)\{.*?if\(ledger\.isDeleting\)return;/,
    "$&$1.requeueAfter(1000);await ledger.record([...ledger.entries].reverse());",
  ],
  // Logs each manifest that it applies.
  "secrets stay hidden": [
    /const copy\d*=new Copy\(\w+,(\w+\.manifest),\w+\);/,
    "$&console.log(JSON.stringify($1));",
  ],
  // Keeps a timer for each object that it looks at.
  "stays flat": [START_OF_UPDATE, "$&for(let i=0;i<100;i++)setInterval(()=>{},1e9).unref();"],
} satisfies Partial<Record<Invariant, [RegExp, string]>>;

/** Writes a copy of the built binary with these invariants broken. */
export function writeSabotaged(file: string, invariants: readonly (keyof typeof SABOTAGE)[]): void {
  const unmet = new Set(invariants);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };
  const patchChunk = (_match: string, start: string, packed: string) => {
    let code = brotliDecompressSync(Buffer.from(packed, "base64")).toString();
    for (const invariant of unmet) {
      const [place, edit] = SABOTAGE[invariant];
      if (place.test(code)) unmet.delete(invariant);
      code = code.replace(place, edit);
    }
    return start + brotliCompressSync(code, { params }).toString("base64");
  };
  const bundle = readFileSync(BINARY, "utf8").replaceAll(/(\.js":")([\w+/=]+)/g, patchChunk);
  if (unmet.size > 0) throw new Error(`the bundle has no place to break: ${[...unmet].join(", ")}`);
  writeFileSync(file, bundle);
}
