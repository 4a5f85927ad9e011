import type { Failure } from "../../chat/failure";

/** Faults in a row, beyond one for each episode in flight, after which the endpoint is taken to be down. */
const MOST_IN_A_ROW = 10;

/** A 400 or a 422 may be about one problem. Any other refusal is about all of them. */
const ABOUT_THE_REQUEST = [400, 413, 422];

/** Decides when an endpoint is plainly wrong, so that a run stops instead of filling its file with faults. */
export class Breaker {
  /** Set once the run should stop. */
  isTripped = false;
  lastMessage = "";
  private hasWorked = false;
  private inARow = 0;

  constructor(private readonly concurrency: number) {}

  success(): void {
    this.hasWorked = true;
    this.inARow = 0;
  }

  /**
   * Returns whether the episode is worth keeping as ungraded. One that only shows a wrong setting is not. A resumed run
   * begins with its replays, so problems that always fault would come in a row and bar the way to the rest for ever.
   */
  fault(message: string, failure: Failure | undefined, isReplay: boolean): boolean {
    this.lastMessage = message;
    if (failure?.kind === "out-of-quota") {
      this.isTripped = true;
      return false;
    }
    const isSetup = !this.hasWorked && ["refused", "unreachable", "context-full"].includes(failure?.kind ?? "");
    const isHopeless = isSetup && !ABOUT_THE_REQUEST.includes(failure?.status ?? 0);
    if (!isReplay) this.inARow++;
    this.isTripped ||= isHopeless || this.inARow >= MOST_IN_A_ROW + this.concurrency;
    return !isSetup;
  }
}
