export interface ProgressMeter {
  advance(records: number): void;
  /** Makes room for another message. */
  clear(): void;
}

/** On a terminal, one line that is redrawn; in a log, a new line every few seconds. Quick work prints nothing. */
export function progressMeter(total: number): ProgressMeter {
  const { stderr } = process;
  const interval = stderr.isTTY ? 500 : 5000;
  const started = performance.now();
  let [done, shownAt] = [0, started];
  const clear = (): void => {
    if (stderr.isTTY) stderr.write("\r\x1b[K");
  };
  return {
    clear,
    advance(records) {
      done += records;
      const now = performance.now();
      if (now - shownAt < interval) return;
      shownAt = now;
      const counts = [done, total].map((count) => count.toLocaleString("en-US")).join(" of ");
      const elapsed = Math.round((now - started) / 1000);
      clear();
      stderr.write(
        `${counts} records (${Math.floor((100 * done) / total)}%) in ${elapsed} s${stderr.isTTY ? "" : "\n"}`,
      );
    },
  };
}
