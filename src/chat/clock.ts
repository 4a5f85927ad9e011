import { onAbort, type Signal } from "./signal";

export interface Clock {
  /** Milliseconds since 1970, never running backwards. */
  now(): number;
  /** Returns the way to cancel the timer. */
  after(milliseconds: number, callback: () => void): () => void;
}

/** Resolves after the wait, or as soon as the signal aborts. */
export function sleep(clock: Clock, milliseconds: number, signal?: Signal): Promise<void> {
  return new Promise((resolve) => {
    const cancel = clock.after(milliseconds, () => {
      stopListening();
      resolve();
    });
    const stopListening = onAbort(signal, () => {
      cancel();
      resolve();
    });
  });
}
