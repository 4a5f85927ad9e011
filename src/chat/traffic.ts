import type { Clock } from "./clock";
import { onAbort, type Signal } from "./signal";

/** First tokens to a round, after which the limit is reconsidered. */
const ROUND = 8;
/** A longer wait for the first token may be a queue. */
const LONG_WAIT_MS = 1000;
/** Rounds before another trial, once fewer requests were seen to wait no less. */
const REST = 20;

/** One request's turn at the server. */
export interface Place {
  /** Call it at each token. */
  hear(): void;
  /** The server has refused the request as one too many. */
  turnedAway(): void;
  leave(): void;
}

/**
 * Fits the number of requests in flight to the server. It halves when the server turns one away, and when halving
 * shortens the wait for the first token, which shows a queue. Otherwise it grows by one each round.
 */
export class Traffic {
  /** When any request last got a token. While that goes on, a request that gets none is only queued. */
  lastHeard = -Infinity;
  /** Replies that are arriving now. */
  streaming = 0;
  private limit: number;
  private inFlight = 0;
  private readonly queue = new Set<() => void>();
  private waits: number[] = [];
  /** How things stood before a halving that is on trial. */
  private before: { readonly limit: number; readonly wait: number } | undefined;
  private resting = 0;
  private singles = 0;

  constructor(
    private readonly clock: Clock,
    private ceiling: number,
  ) {
    this.limit = ceiling;
  }

  /** From now on, the limit never passes this. */
  cap(ceiling: number): void {
    this.ceiling = Math.min(this.ceiling, ceiling);
    this.before = undefined;
    this.setLimit(this.ceiling);
  }

  /** Admits one request at a time until `work` settles. */
  async singly<T>(work: () => Promise<T>): Promise<T> {
    this.singles++;
    this.setLimit(1);
    try {
      return await work();
    } finally {
      this.singles--;
      this.cap(this.ceiling);
    }
  }

  /** Resolves when there is room, or at once when the signal aborts. */
  async enter(signal?: Signal): Promise<Place> {
    if (this.inFlight < this.limit) this.inFlight++;
    else await this.wait(signal);
    const [start, limit] = [this.clock.now(), this.limit];
    let isStreaming = false;
    return {
      hear: () => {
        this.lastHeard = this.clock.now();
        if (isStreaming) return;
        isStreaming = true;
        this.streaming++;
        if (limit === this.limit) this.observe(this.lastHeard - start);
      },
      turnedAway: () => {
        // Of the requests that were sent together, one refusal counts.
        if (limit !== this.limit) return;
        this.before = undefined;
        this.setLimit(Math.ceil(limit / 2));
      },
      leave: () => {
        this.inFlight--;
        if (isStreaming) this.streaming--;
        this.admit();
      },
    };
  }

  private async wait(signal: Signal | undefined): Promise<void> {
    let stopListening = (): void => {};
    await new Promise<void>((resolve) => {
      const go = (): void => {
        if (this.queue.delete(go)) this.inFlight++;
        resolve();
      };
      this.queue.add(go);
      stopListening = onAbort(signal, go);
    });
    stopListening();
  }

  private admit(): void {
    for (const go of this.queue) {
      if (this.inFlight >= this.limit) return;
      go();
    }
  }

  private observe(wait: number): void {
    if (this.waits.push(wait) < ROUND) return;
    // The first to join a queue wait little, so the round is judged by its second longest wait.
    const long = this.waits.sort((a, b) => a - b)[ROUND - 2];
    const { before, limit } = this;
    this.before = undefined;
    this.resting--;
    if (before !== undefined && long > 0.7 * before.wait) {
      this.resting = REST;
      this.setLimit(before.limit);
    } else if (long > LONG_WAIT_MS && limit > 2 && this.resting <= 0) {
      // Two stay, so that the server never waits for us.
      this.before = { limit, wait: long };
      this.setLimit(Math.max(2, Math.floor(limit / 2)));
    } else this.setLimit(limit + 1);
  }

  private setLimit(limit: number): void {
    this.limit = Math.min(limit, this.singles > 0 ? 1 : this.ceiling);
    this.waits = [];
    this.admit();
  }
}
