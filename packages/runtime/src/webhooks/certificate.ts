import { readFileSync, watch } from "node:fs";
import type { Server } from "node:https";
import { join } from "node:path";
import { createSecureContext } from "node:tls";
import { messageOf } from "@keelson/types";
import type { Logger } from "pino";

const SETTLE_MS = 100;

/** PEM text, or a folder with `tls.crt` and `tls.key`, as a mounted TLS Secret has them. */
export type ServingCertificate =
  | { readonly cert: string; readonly key: string }
  | { readonly directory: string };

/** Gives a server its certificate and, from a folder, each later one until the server closes. */
export function useCertificate(server: Server, certificate: ServingCertificate, log: Logger): void {
  if (!("directory" in certificate)) return server.setSecureContext(certificate);
  const { directory } = certificate;
  const load = () => {
    try {
      const [cert, key] = ["tls.crt", "tls.key"].map((name) => readFileSync(join(directory, name)));
      if (!cert?.length || !key?.length) throw new Error("a file is empty");
      createSecureContext({ cert, key }); // a bad pair must fail before the server takes any of it
      server.setSecureContext({ cert, key });
    } catch (cause) {
      throw new Error(`cannot use the certificate in ${directory}: ${messageOf(cause)}`, { cause });
    }
  };
  const keepOld = (error: unknown) => log.warn(`${messageOf(error)}; serving the previous one`);
  const reload = () => {
    try {
      load();
    } catch (error) {
      keepOld(error);
    }
  };
  load();
  let timer: NodeJS.Timeout | undefined;
  // The folder is watched, not the files: a kubelet updates them by swapping a link.
  const watcher = watch(directory, { persistent: false }, () => {
    clearTimeout(timer);
    timer = setTimeout(reload, SETTLE_MS).unref();
  });
  watcher.on("error", keepOld);
  server.once("close", () => watcher.close());
}
