import type { ClientScope } from "./api.ts";

/** A client's own settings, merged with those of its ancestors. */
export interface Scope extends Omit<ClientScope, "signal"> {
  readonly namespace: string;
  readonly signals: readonly AbortSignal[];
}

function chain<Arguments extends unknown[]>(
  first: ((...args: Arguments) => void) | undefined,
  second: ((...args: Arguments) => void) | undefined,
) {
  if (!first || !second) return first ?? second;
  return (...args: Arguments) => {
    first(...args);
    second(...args);
  };
}

/** The scope's signals and one more. They stay a list, as `AbortSignal.any` is slow. */
export function signalsOf({ signals }: Scope, more: { signal?: AbortSignal } | undefined) {
  const signal = more?.signal;
  return signal ? [...signals, signal] : signals;
}

export function extendScope(parent: Scope, child: ClientScope): Scope {
  return {
    namespace: child.namespace || parent.namespace,
    fieldManager: child.fieldManager ?? parent.fieldManager,
    signals: signalsOf(parent, child),
    trimReply: child.trimReply ?? parent.trimReply,
    beforeWrite: chain(parent.beforeWrite, child.beforeWrite),
    afterWrite: chain(parent.afterWrite, child.afterWrite),
    afterDoubtfulWrite: chain(parent.afterDoubtfulWrite, child.afterDoubtfulWrite),
    onResponse: chain(parent.onResponse, child.onResponse),
    onWarning: chain(parent.onWarning, child.onWarning),
  };
}
