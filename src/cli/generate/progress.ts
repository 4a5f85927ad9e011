export interface ProgressMeter {
  advance(records: number): void;
  /** Ends it, and makes room for another message. */
  stop(): void;
}

/**
 * On a terminal, one line that is redrawn; in a log, a new line every few seconds. Quick work prints nothing. It runs on
 * a timer, since the longest wait comes before the first record.
 */
export function progressMeter(total: number, drawsTestSet: boolean): ProgressMeter {
  const { stderr } = process;
  const started = performance.now();
  let done = 0;
  const clear = (): void => {
    if (stderr.isTTY) stderr.write("\r\x1b[K");
  };
  const show = (): void => {
    const counts = [done, total].map((count) => count.toLocaleString("en-US")).join(" of ");
    const elapsed = Math.round((performance.now() - started) / 1000);
    const line =
      done === 0 && drawsTestSet
        ? `Drawing the test set, to keep it out of these records: ${elapsed} s`
        : `${counts} records (${Math.floor((100 * done) / total)}%) in ${elapsed} s`;
    clear();
    stderr.write(stderr.isTTY ? line : `${line}\n`);
  };
  const timer = setInterval(show, stderr.isTTY ? 500 : 5000);
  return {
    advance(records) {
      done += records;
    },
    stop() {
      clearInterval(timer);
      clear();
    },
  };
}
