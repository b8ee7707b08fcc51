import type { Client } from "@keelson/client";
import { Board } from "./board.ts";
import { servePage } from "./server/serve.ts";
import { watchHub } from "./watch/hub.ts";

/** Options of `serveDashboard`. */
export interface DashboardOptions {
  /** It stays yours to close. */
  readonly client: Client;
  /** 0 takes any free port. */
  readonly port: number;
  /** Limits namespaced placements and instances to one namespace. */
  readonly namespace?: string;
  readonly signal: AbortSignal;
  readonly onListening: (url: string) => void;
}

/** Serves the page until the signal. Rejects if the port is taken or the hub fails at first. */
export async function serveDashboard(options: DashboardOptions): Promise<void> {
  const { client, port, namespace, signal, onListening } = options;
  const board = new Board();
  const { url, close } = await servePage(board, port);
  try {
    await watchHub(client, board, { namespace, signal, onStart: () => onListening(url) });
  } finally {
    close();
  }
}
