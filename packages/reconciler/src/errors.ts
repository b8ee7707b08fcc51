/** A registration that cannot be served as it is written. */
export class RegistrationError extends Error {
  override name = "RegistrationError";
}

/** An instance that cannot be rendered until it, or an object that it names, changes. */
export class RenderError extends Error {
  override name = "RenderError";
}

/** A hook's refusal. */
export class HookError extends Error {
  override name = "HookError";
  /** Do not try again until the instance changes. */
  readonly permanent: boolean;
  /** Carry on as if the hook had changed nothing. */
  readonly continue: boolean;

  constructor(
    message: string,
    options: ErrorOptions & { permanent?: boolean; continue?: boolean } = {},
  ) {
    super(message, options);
    this.permanent = options.permanent ?? false;
    this.continue = options.continue ?? false;
  }
}
