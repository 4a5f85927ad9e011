import { complete } from "../../chat/client";
import type { Connection } from "../../chat/connection";
import type { Patience, Progress } from "../../chat/exchange";
import type { ChatRequest } from "../../chat/messages";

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
  private ceiling: number;

  constructor(
    private readonly connection: Connection,
    private readonly concurrency: number,
  ) {
    this.ceiling = concurrency;
  }

  /** Whether an episode that ran out of time was slowed by the others. If so, fewer run at once from now on. */
  async wasSlowed(pace: Pace, request: ChatRequest, patience: Patience, signal: AbortSignal): Promise<boolean> {
    if (this.concurrency === 1 || !(pace.crowd > 1.05)) return false;
    this.alone ??= this.measureAlone(request, patience, signal);
    const slowdown = (await this.alone) / pace.piecesPerSecond;
    if (!(slowdown > SLOWED)) return false;
    // Below the crowd in which it played, so that replays come to an end.
    this.ceiling = Math.max(1, Math.min(this.ceiling, Math.ceil(pace.crowd) - 1, Math.floor(pace.crowd / slowdown)));
    this.connection.traffic.cap(this.ceiling);
    return true;
  }

  private async measureAlone(request: ChatRequest, patience: Patience, signal: AbortSignal): Promise<number> {
    const { traffic } = this.connection;
    const [pace, enough] = [new Pace(), new AbortController()];
    traffic.cap(1);
    await complete(this.connection, request, {
      signal: AbortSignal.any([signal, enough.signal]),
      patience,
      onProgress(progress) {
        pace.add(progress);
        if (pace.elapsed > Math.min(PROBE_MS, patience.nextToken)) enough.abort();
      },
    });
    traffic.cap(this.ceiling);
    return pace.piecesPerSecond;
  }
}
