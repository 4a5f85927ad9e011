// Browsers and Node both have AbortController, but the language's own library has no types for it.

interface SignalShape {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** The platform's AbortSignal. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Real } } ? Real : SignalShape;

export interface Controller {
  readonly signal: Signal;
  abort(): void;
}

declare const AbortController: new () => Controller;

export function newController(): Controller {
  return new AbortController();
}

/** Calls the listener when the signal aborts, or at once if it has. Returns the way to stop listening. */
export function onAbort(signal: Signal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}
