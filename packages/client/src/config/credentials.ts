import { createSecureContext, type SecureContext } from "node:tls";
import { messageOf } from "@keelson/types";
import { ConfigError } from "../errors.ts";
import type { RequestHeaders } from "../transport/channel.ts";
import type { KubeContext, UserConfig } from "./context.ts";
import type { Identity, IdentitySource } from "./identity.ts";

// A projected token may live only ten minutes.
const REREAD_MS = 60_000;

/** An identity, ready to send. */
export interface Credentials {
  readonly identity: Identity;
  readonly headers: RequestHeaders;
  /** The same object for as long as the certificates stay the same. */
  readonly secureContext: SecureContext;
}

function impersonationHeaders(user: UserConfig): RequestHeaders {
  const extras = Object.entries(user["as-user-extra"] ?? {}).map(
    ([key, values]) =>
      [`impersonate-extra-${encodeURIComponent(key).toLowerCase()}`, values] as const,
  );
  return {
    ...(user.as && { "impersonate-user": user.as }),
    ...(user["as-uid"] && { "impersonate-uid": user["as-uid"] }),
    ...(user["as-groups"]?.length && { "impersonate-group": user["as-groups"] }),
    ...Object.fromEntries(extras),
  };
}

function authorization({ token }: Identity, { username, password }: UserConfig): RequestHeaders {
  if (token && /[^ -~]/.test(token)) {
    throw new ConfigError("the token holds a line break or another character that it may not");
  }
  if (token) return { authorization: `Bearer ${token}` };
  if (!username) return {};
  return {
    authorization: `Basic ${Buffer.from(`${username}:${password ?? ""}`).toString("base64")}`,
  };
}

function secureContextFor({ ca, cert, key }: Identity, server: string): SecureContext {
  try {
    if (!cert !== !key) throw new Error("a client certificate and its key go together");
    if (ca !== undefined && !ca.includes("-----BEGIN")) throw new Error("the CA is not PEM");
    return createSecureContext({ ca, cert, key });
  } catch (cause) {
    throw new ConfigError(`cannot use the certificates for ${server}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** Keeps a context's credentials fresh, with one read at a time. */
export class CredentialCache {
  readonly #context: KubeContext;
  readonly #source: IdentitySource;
  #latest: Credentials | undefined;
  #freshUntil = 0;
  #wasRefused = false;
  #loading: Promise<Credentials> | undefined;

  constructor(context: KubeContext, source: IdentitySource) {
    this.#context = context;
    this.#source = source;
  }

  /** The credentials, unless they must be loaded first. */
  get current(): Credentials | undefined {
    return Date.now() < this.#freshUntil ? this.#latest : undefined;
  }

  async load(): Promise<Credentials> {
    return (
      this.current ?? (this.#loading ??= this.#read().finally(() => (this.#loading = undefined)))
    );
  }

  /** Drops credentials that the server refused, unless newer ones have replaced them. */
  discard(refused: Credentials): void {
    if (refused !== this.#latest || this.#wasRefused) return;
    this.#wasRefused = true;
    this.#freshUntil = 0;
    this.#source.forget();
  }

  async #read(): Promise<Credentials> {
    const isUsable = !this.#wasRefused && Date.now() < this.#source.expiresAt;
    try {
      this.#latest = this.#prepare(await this.#source.read());
    } catch (error) {
      // Files in mid-rotation may be missing or mismatched while the old ones still work.
      if (!this.#latest || !isUsable) throw error;
    }
    this.#wasRefused = false;
    this.#freshUntil = Math.min(Date.now() + REREAD_MS, this.#source.expiresAt);
    return this.#latest;
  }

  #prepare(identity: Identity): Credentials {
    const { cluster, user } = this.#context;
    const previous = this.#latest;
    const isSame = (["ca", "cert", "key"] as const).every(
      (pem) => previous?.identity[pem] === identity[pem],
    );
    // Like kubectl, never send credentials in the clear.
    const isEncrypted = !/^http:/i.test(cluster.server);
    return {
      identity,
      headers: { ...(isEncrypted && authorization(identity, user)), ...impersonationHeaders(user) },
      secureContext:
        previous && isSame ? previous.secureContext : secureContextFor(identity, cluster.server),
    };
  }
}
