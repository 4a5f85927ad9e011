import type { Clock } from "../chat/clock";

/** An episode's clock. It stands still while we or the server, not the player, are the cause of a wait. */
export class Stopwatch {
  private banked = 0;
  /** Undefined while it stands still. */
  private runningSince: number | undefined;
  private cancelAlarm = (): void => {};

  /** Starts at once. A null limit never expires. */
  constructor(
    private readonly clock: Clock,
    private readonly limitSeconds: number | null,
    private readonly onExpiry: () => void,
  ) {
    this.start();
  }

  /** Never past the limit: an alarm that rings late is not the player's doing. */
  milliseconds(): number {
    const running = this.runningSince === undefined ? 0 : this.clock.now() - this.runningSince;
    return Math.min(this.banked + running, 1000 * (this.limitSeconds ?? Infinity));
  }

  secondsLeft(): number {
    return this.limitSeconds === null ? Infinity : this.limitSeconds - this.milliseconds() / 1000;
  }

  /** Stands still until `work` settles. Requires that it is running. */
  async offClock<T>(work: () => Promise<T>): Promise<T> {
    this.stop();
    try {
      return await work();
    } finally {
      this.start();
    }
  }

  /** Adds time that was measured elsewhere, such as in a worker or between two tokens. */
  charge(milliseconds: number): void {
    const isRunning = this.runningSince !== undefined;
    this.stop();
    this.banked += milliseconds;
    if (isRunning) this.start();
    else if (this.secondsLeft() <= 0) this.onExpiry();
  }

  stop(): void {
    this.banked = this.milliseconds();
    this.runningSince = undefined;
    this.cancelAlarm();
  }

  private start(): void {
    this.runningSince = this.clock.now();
    if (this.limitSeconds === null) return;
    this.cancelAlarm = this.clock.after(Math.max(0, this.secondsLeft() * 1000), this.onExpiry);
  }
}
