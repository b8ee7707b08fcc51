import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Server, type Socket } from "node:net";

/** Listens on a free loopback port, and resolves to it. */
export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** A TCP relay to a loopback port, which can fail as a network does. */
export class Network {
  isCutOff = false;
  /** How many connections it has relayed. */
  accepted = 0;
  readonly server: Server;
  readonly #sockets = new Set<Socket>();

  constructor(port: number) {
    this.server = createServer({ noDelay: true }, (near) => {
      if (this.isCutOff) return void near.destroy();
      this.accepted++;
      const far = connect({ port, host: "127.0.0.1", noDelay: true });
      this.#forward(near, far);
      this.#forward(far, near);
    });
  }

  /** Closes every connection. */
  drop(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Discards whatever the open connections carry, and tells neither end. */
  freeze(): void {
    for (const socket of this.#sockets) socket.unpipe().resume();
  }

  #forward(from: Socket, to: Socket): void {
    this.#sockets.add(from);
    from.on("error", () => {}); // it closes next
    from.on("close", () => {
      this.#sockets.delete(from);
      to.destroySoon();
    });
    from.pipe(to);
  }
}
