import type { EpisodeSummary } from "../../runs/summary";
import { printable } from "../output";

const BAR_WIDTH = 20;

/** The totals of a run, shown on stderr: on a terminal as one line that is redrawn, in a log as a line now and then. */
export class Scoreboard {
  played = 0;
  resumed = 0;
  /** Played, but with no verdict: grading ran past its limit. */
  unchecked = 0;
  verified = 0;
  firstTry = 0;
  /** Episodes of this process that ended in a fault. */
  faults = 0;
  private started = 0;
  private readonly said = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(readonly planned: number) {}

  count(summary: EpisodeSummary | undefined): void {
    this.played++;
    if (summary === undefined || summary.outcome === "ungraded") this.unchecked++;
    if (summary?.outcome === "verified") this.verified++;
    if (summary?.firstTry) this.firstTry++;
  }

  start(): void {
    this.resumed = this.played;
    this.started = performance.now();
    if (this.resumed > 0)
      this.say(`Resuming: ${numeral(this.resumed)} of ${numeral(this.planned)} are already played.`);
    const { stderr } = process;
    let logged = this.played;
    const draw = (): void => {
      // A line that wrapped could not be redrawn.
      if (stderr.isTTY) stderr.write(`\r${this.line().slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
      else if (this.played + this.faults > logged) stderr.write(`${this.line()}\n`);
      logged = this.played + this.faults;
    };
    this.timer = setInterval(draw, stderr.isTTY ? 200 : 5000);
  }

  stop(): void {
    clearInterval(this.timer);
    this.erase();
  }

  say(message: string): void {
    this.erase();
    console.error(printable(message));
  }

  sayOnce(message: string, detail = ""): void {
    if (!this.said.has(message)) this.say(`${message} ${detail}`.trim());
    this.said.add(message);
  }

  /** The episodes that have no verdict, and the rate of the whole run if none of them is verified, or all are. */
  range(): { missing: number; low: number; high: number } {
    const missing = this.planned - this.played + this.unchecked;
    const whole = Math.max(1, this.planned);
    return { missing, low: this.verified / whole, high: (this.verified + missing) / whole };
  }

  result(): string {
    const { planned, played, verified } = this;
    const rate = (count: number): string => `${numeral(count)} (${percentage(count, played - this.unchecked)})`;
    const totals = `Played ${numeral(played)} of ${numeral(planned)}. Verified ${rate(verified)}; at the first try ${rate(this.firstTry)}.`;
    const { missing } = this.range();
    if (missing === 0) return totals;
    return `${totals} With ${numeral(missing)} missing, the rate of all ${numeral(planned)} lies between ${percentage(verified, planned)} and ${percentage(verified + missing, planned)}.`;
  }

  private erase(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  private line(): string {
    const over = this.played + this.faults;
    const lost = this.faults + this.unchecked;
    const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * over) / this.planned));
    const perSecond = (1000 * (over - this.resumed)) / (performance.now() - this.started);
    return [
      `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${numeral(over)}/${numeral(this.planned)}`,
      lost === 0
        ? `${percentage(this.verified, over)} verified`
        : `${percentage(this.verified, over)}–${percentage(this.verified + lost, over)} verified, ${numeral(lost)} missing`,
      perSecond > 0 && (perSecond < 1 ? `${(60 * perSecond).toFixed(1)}/min` : `${perSecond.toFixed(1)}/s`),
      perSecond > 0 && `${duration((this.planned - over) / perSecond)} left`,
    ]
      .filter(Boolean)
      .join("  ");
  }
}

function numeral(count: number): string {
  return count.toLocaleString("en-US");
}

function percentage(count: number, of: number): string {
  return of === 0 ? "–" : `${((100 * count) / of).toFixed(2)}%`;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
