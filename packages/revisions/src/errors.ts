/** A placement's selectors cannot be honoured as they are written. */
export class InvalidSelectorsError extends Error {
  override name = "InvalidSelectorsError";
}

/** The next snapshot would lack objects only because the hub has lost their kind. */
export class KindLostError extends InvalidSelectorsError {
  override name = "KindLostError";
}

/** An override cannot be applied for a cluster. The message holds no object's values. */
export class OverrideError extends Error {
  override name = "OverrideError";
}

/** An envelope holds something that it may not. */
export class EnvelopeError extends Error {
  override name = "EnvelopeError";
}
