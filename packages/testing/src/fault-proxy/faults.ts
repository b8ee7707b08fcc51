/** A request as the proxy saw it. */
export interface ProxiedRequest {
  readonly method: string;
  /** Without the query. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  readonly isWatch: boolean;
}

/** Picks requests. */
export type RequestFilter = (request: ProxiedRequest) => boolean;

/** What happens to a request in place of its normal course. */
export type Fault =
  /** The proxy answers with this error itself. */
  | { readonly type: "status"; readonly code: number; readonly retryAfterSeconds?: number }
  /** It reaches the server late, even if its sender has given up by then. */
  | { readonly type: "delay"; readonly ms: number }
  /** It is reset before it reaches the server. */
  | { readonly type: "drop" }
  /** It never reaches the server, and is never answered. */
  | { readonly type: "stall" }
  /** The server carries it out, and then it is reset. */
  | { readonly type: "lost-reply" };

/** Which requests a fault hits. */
export interface InjectOptions {
  /** Every request by default. */
  readonly match?: RequestFilter;
  /** 1 by default. With `Infinity` it lasts until it is cleared. */
  readonly times?: number;
}

/** A fault that is waiting for requests. */
export interface InjectedFault extends Disposable {
  /** How many requests it has hit. */
  readonly hits: number;
  clear(): void;
}

/** The faults in force. The oldest one that matches a request hits it. */
export class FaultList {
  readonly #rules = new Set<{ fault: Fault; match: RequestFilter; times: number; hits: number }>();

  add(fault: Fault, { match = () => true, times = 1 }: InjectOptions = {}): InjectedFault {
    const rule = { fault, match, times, hits: 0 };
    const clear = () => void this.#rules.delete(rule);
    if (times > 0) this.#rules.add(rule);
    return {
      get hits() {
        return rule.hits;
      },
      clear,
      [Symbol.dispose]: clear,
    };
  }

  take(request: ProxiedRequest): Fault | undefined {
    const rule = this.#rules.values().find(({ match }) => match(request));
    if (rule && ++rule.hits >= rule.times) this.#rules.delete(rule);
    return rule?.fault;
  }

  clear(): void {
    this.#rules.clear();
  }
}

const REASONS: Record<number, string> = {
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  409: "Conflict",
  410: "Expired",
  429: "TooManyRequests",
  503: "ServiceUnavailable",
  504: "Timeout",
};

/** The Status that an API server would send with this code. */
export function statusFor(code: number) {
  const reason = REASONS[code] ?? "InternalError";
  const message = `${reason}, injected by the fault proxy`;
  return { apiVersion: "v1", kind: "Status", status: "Failure", code, reason, message };
}
