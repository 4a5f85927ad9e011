const EXTENSION = String.raw`\.(?:jsonl?|ndjson|eval|chatml|txt|log|out|csv|tsv|parquet)`;

/** What rotation, a second download or compression puts after an extension. */
const SUFFIXES = String.raw`(?:[.-][\d_-]+)?(?:\.gz)?`;

const LOG_NAME = new RegExp(`^[^.]+(?:\\.\\d+)*(?:\\.gz)?$|^[^.].*${EXTENSION}${SUFFIXES}$`, "i");

/** Which files of a folder to open. A file that is named outright is opened whatever its name. */
export function isLogName(path: string): boolean {
  return LOG_NAME.test(path.slice(path.lastIndexOf("/") + 1));
}

/** What a run is called at first. */
export function runNameOf(file: string): string {
  return file.replace(new RegExp(`(?:${EXTENSION}|\\.gz)+$`, "i"), "");
}

export const NOT_A_LOG_NAME = "Not opened: its name is not that of a log. Open it by itself if it is one.";

/** A path less its extension and the marks of a copy, so that the copies of a file share it. */
export function stemOf(path: string): string {
  return path.replace(
    new RegExp(`(?: ?\\(\\d+\\)| (?:- )?copy(?: \\d+)?)?(?:${EXTENSION})?${SUFFIXES}$`, "i"),
    (end) => (/[a-z]/i.test(end) ? "" : end),
  );
}

/** A training step is numbered too, and may skip, so a number counts only beside one of these words. */
const SHARD = /^(.*(?:shard|part|chunk|rank|split|worker)[-_]?)(\d+)(\D*)$|^(.*?)(\d+)([-_]?of[-_]?(\d+)\D*)$/i;

/** More than this many in a row are no gap in one series. */
const LONGEST_GAP = 100;

/** The names that are missing from each numbered series of shards. */
export function missingShards(paths: readonly string[]): string[] {
  const series = new Map<string, { name: (n: number) => string; total: number; numbers: Set<number> }>();
  for (const path of paths) {
    const stem = stemOf(path);
    const [, ...groups] = SHARD.exec(stem) ?? [];
    const [before, digits, after, total] = groups.filter((group) => group !== undefined);
    if (digits === undefined) continue;
    const name = (n: number): string =>
      before + String(n).padStart(digits.length, "0") + after + path.slice(stem.length);
    const known = series.get(`${before}\0${after}`) ?? { name, total: Number(total ?? 0), numbers: new Set() };
    series.set(`${before}\0${after}`, known);
    known.numbers.add(Number(digits));
  }
  return [...series.values()].flatMap(({ name, total, numbers }) => {
    // A series starts at 0 or at 1. With a total, it starts at 1 only if it reaches that total.
    const first = numbers.has(0) || (total > 0 && !numbers.has(total)) ? 0 : 1;
    const bounds = [first - 1, ...[...numbers].sort((a, b) => a - b), ...(total > 0 ? [first + total] : [])];
    return bounds.slice(1).flatMap((next, i) => {
      const gap = next - bounds[i] - 1;
      return gap > LONGEST_GAP ? [] : Array.from({ length: Math.max(0, gap) }, (_, n) => name(bounds[i] + 1 + n));
    });
  });
}
