/** The server's account of a failure. */
export interface Status {
  readonly code?: number;
  readonly reason?: string;
  readonly message?: string;
  readonly details?: {
    readonly name?: string;
    readonly group?: string;
    readonly kind?: string;
    readonly retryAfterSeconds?: number;
    readonly causes?: readonly {
      readonly reason?: string;
      readonly message?: string;
      readonly field?: string;
    }[];
  };
}

/** The server refused a request. */
export class ApiError extends Error {
  override name = "ApiError";
  /** The HTTP status code. */
  readonly code: number;
  /** A word such as `NotFound`, `Conflict` or `AlreadyExists`. Empty if the server gave none. */
  readonly reason: string;
  readonly status: Status;

  constructor(status: Status) {
    const { code = 500, reason = "", message = `the server answered ${code}` } = status;
    super(message);
    this.code = code;
    this.reason = reason;
    this.status = status;
  }
}

/** No whole answer came. A write that fails this way may still have been carried out. */
export class ConnectionError extends Error {
  override name = "ConnectionError";
}

/** The kubeconfig or the credentials that it names cannot be used. */
export class ConfigError extends Error {
  override name = "ConfigError";
}

/** The cluster does not serve a kind. */
export class UnknownKindError extends Error {
  override name = "UnknownKindError";
  readonly apiVersion: string;
  readonly kind: string;

  constructor({ apiVersion, kind }: { apiVersion: string; kind: string }) {
    super(`the cluster serves no kind ${kind} in ${apiVersion}: is its CRD installed?`);
    this.apiVersion = apiVersion;
    this.kind = kind;
  }
}

const hasCode = (error: unknown, code: number): error is ApiError =>
  error instanceof ApiError && error.code === code;

/** The object, its namespace or its kind does not exist. */
export const isNotFound = (error: unknown): boolean => hasCode(error, 404);

/** An object of that name exists. */
export const isAlreadyExists = (error: unknown): boolean =>
  hasCode(error, 409) && error.reason === "AlreadyExists";

/** The object has changed since it was read, or another manager owns an applied field. */
export const isConflict = (error: unknown): boolean =>
  hasCode(error, 409) && !isAlreadyExists(error);

/** RBAC or admission forbids the request. */
export const isForbidden = (error: unknown): boolean => hasCode(error, 403);

/** The object failed validation, or a JSON Patch `test` did not hold. */
export const isInvalid = (error: unknown): boolean => hasCode(error, 422);

/** The server does not have that resource version, too old or too new: list again without it. */
export const isExpired = (error: unknown): boolean =>
  hasCode(error, 410) ||
  (hasCode(error, 504) &&
    !!error.status.details?.causes?.some(({ reason }) => reason === "ResourceVersionTooLarge"));
