import { complete } from "./client";
import type { Connection } from "./connection";
import type { Patience, Progress } from "./exchange";
import type { ChatRequest } from "./messages";
import { newController, onAbort, type Signal } from "./signal";

/** A pace is no longer the model's own once the model is this much faster alone. */
const SLOWED = 1.3;
const PROBE_MS = 5000;

/** How fast an episode's tokens came, and beside how many other replies. */
export class Pace {
  private pieces = 0;
  private milliseconds = 0;
  private replyMilliseconds = 0;

  add({ pieces, milliseconds, streaming }: Progress): void {
    if (milliseconds === 0) return;
    this.pieces += pieces;
    this.milliseconds += milliseconds;
    this.replyMilliseconds += milliseconds * streaming;
  }

  get elapsed(): number {
    return this.milliseconds;
  }

  /** NaN when nothing was streamed. */
  get piecesPerSecond(): number {
    return (1000 * this.pieces) / this.milliseconds;
  }

  /** The mean number of replies that the server was writing. */
  get crowd(): number {
    return this.replyMilliseconds / this.milliseconds;
  }
}

/**
 * A server that shares one processor among its replies slows each of them, and our own requests would run out the
 * model's clock. The first episode that times out in company has the model's pace measured alone.
 */
export class Crowding {
  private alone: Promise<number> | undefined;

  constructor(private readonly connection: Connection) {}

  /** Whether an episode that ran out of time was slowed by the others. If so, fewer run at once from now on. */
  async wasSlowed(pace: Pace, request: ChatRequest, patience: Patience, signal: Signal): Promise<boolean> {
    if (!(pace.crowd > 1.05)) return false;
    this.alone ??= this.measureAlone(request, patience, signal);
    const alone = await this.alone;
    // A measurement that failed or was stopped must not stand for the rest of the run.
    if (Number.isNaN(alone)) this.alone = undefined;
    const slowdown = alone / pace.piecesPerSecond;
    if (!(slowdown > SLOWED)) return false;
    // Below the crowd in which it played, so that replays come to an end.
    this.connection.traffic.cap(Math.max(1, Math.min(Math.ceil(pace.crowd) - 1, Math.floor(pace.crowd / slowdown))));
    return true;
  }

  private async measureAlone(request: ChatRequest, patience: Patience, signal: Signal): Promise<number> {
    const { traffic } = this.connection;
    const [pace, enough] = [new Pace(), newController()];
    const stopListening = onAbort(signal, () => enough.abort());
    await traffic.singly(() =>
      complete(this.connection, request, {
        signal: enough.signal,
        patience,
        onProgress(progress) {
          pace.add(progress);
          if (pace.elapsed > Math.min(PROBE_MS, patience.nextToken)) enough.abort();
        },
      }),
    );
    stopListening();
    return pace.piecesPerSecond;
  }
}
