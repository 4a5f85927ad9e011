import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { readObject } from "../../chat/literal";
import { fieldsOf, isFields } from "../../chat/wire";
import type { Episode } from "../../episode/episode";
import { episodeLine, headerLine, type RunHeader, readRunRecord } from "../../logs/run-file";
import { ClaimedError, claim } from "../../server/store/claim";
import { UsageError } from "../exit";
import { type Line, linesOf } from "../lines";
import { printable } from "../output";
import { writeWhole } from "../whole-file";

/** These say how the player was reached, not who played: a restarted server may well have another port. */
const FREE_TO_CHANGE = [
  "name",
  "created",
  "player.settings.server",
  "player.settings.stream",
  "player.settings.tokenLimitField",
];

/** Claims the run file at `out` for as long as `use` takes. */
export async function withRunStore<T>(
  out: string,
  header: RunHeader,
  use: (store: RunStore) => Promise<T>,
): Promise<T> {
  if (out === "-") throw new UsageError("--out needs a file, so that the run can be resumed.");
  mkdirSync(dirname(out), { recursive: true });
  const path = existsSync(out) ? realpathSync(out) : out;
  const release = await claim(path, 4, "Give each process its own --out. ").catch((error: unknown) => {
    throw error instanceof ClaimedError ? new UsageError(error.message) : error;
  });
  const store = new RunStore(path, header);
  try {
    return await use(store);
  } finally {
    store.close();
    release();
  }
}

/** A run file that only grows, by one whole line at a time. Requires that this process has claimed it. */
export class RunStore {
  private descriptor: number | undefined;
  private hasHeader = false;

  constructor(
    private readonly path: string,
    private readonly header: RunHeader,
  ) {}

  /**
   * Hands over each episode that is already played. A torn last line, and episodes that ended in a fault, leave the
   * file so that they are played again. A file of any other run is refused untouched.
   */
  async resume(onPlayed: (episode: Episode) => Promise<void>, { keepsUngraded = false } = {}): Promise<void> {
    if (!existsSync(this.path)) return;
    if (!statSync(this.path).isFile()) throw new UsageError(`--out needs a file, and ${this.path} is not one.`);
    const dropped = new Set<number>();
    let isEnded = true;
    for await (const line of linesOf(createReadStream(this.path))) {
      isEnded = line.isEnded;
      const episode = this.read(line);
      if (episode === "header") this.hasHeader = true;
      else if (episode === "torn" || !(keepsUngraded || isPlayed(episode))) dropped.add(line.number);
      else await onPlayed(episode);
    }
    if (dropped.size > 0 || !isEnded) await this.rewriteWithout(dropped);
  }

  /** The file is made with its first episode, so a run that never starts leaves nothing in the way of the next. */
  append(episode: Episode): void {
    const line = episodeLine(episode);
    const object = readObject(line);
    const record = object && readRunRecord(object);
    if (record?.kind !== "episode") {
      const cause = record?.kind === "damaged" ? record.message : "Its problem's fields nest too deeply.";
      throw new UsageError(printable(`episode ${episode.id} could not be read back, so it was not written. ${cause}`));
    }
    this.descriptor ??= openSync(this.path, "a");
    appendFileSync(this.descriptor, `${this.hasHeader ? "" : `${headerLine(this.header)}\n`}${line}\n`);
    this.hasHeader = true;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private read({ number, text, isEnded }: Line): Episode | "header" | "torn" {
    const object = readObject(text);
    const record = object && readRunRecord(object);
    const refusal = (cause: string): UsageError =>
      new UsageError(printable(`${this.path} ${cause} It was left as it is; give --out another file.`));
    if (record?.kind === "header") {
      const difference = firstDifference(record.header, JSON.parse(JSON.stringify(this.header)), "");
      if (difference !== undefined) throw refusal(`holds a different run: ${difference}.`);
      return "header";
    }
    if (record?.kind === "episode" && this.hasHeader) return record.episode;
    const ownStart = headerLine(this.header).split(',"name"')[0];
    const isOurs = this.hasHeader || ownStart.startsWith(text.slice(0, ownStart.length));
    if (object === undefined && !isEnded && isOurs) return "torn";
    if (record?.kind === "newer") throw refusal("was written by a later release.");
    throw refusal(
      this.hasHeader ? `is damaged at line ${number}: delete that line to resume.` : "exists, and is no run file.",
    );
  }

  private async rewriteWithout(dropped: ReadonlySet<number>): Promise<void> {
    const { path } = this;
    async function* kept(): AsyncGenerator<string> {
      for await (const { number, text } of linesOf(createReadStream(path))) if (!dropped.has(number)) yield `${text}\n`;
    }
    await writeWhole([[path, kept()]]);
  }
}

export function isPlayed({ events }: Episode): boolean {
  const last = events.at(-1);
  return last?.kind === "stop" && last.reason !== "fault" && last.reason !== "stopped";
}

function firstDifference(stored: unknown, wanted: unknown, path: string): string | undefined {
  if (FREE_TO_CHANGE.includes(path) || JSON.stringify(stored) === JSON.stringify(wanted)) return undefined;
  if (!isFields(stored) && !isFields(wanted)) {
    const show = (value: unknown): string => JSON.stringify(value) ?? "not set";
    return path === "prompt"
      ? "its prompt differs"
      : `its ${path} is ${show(stored)}, and this run's is ${show(wanted)}`;
  }
  const [before, now] = [fieldsOf(stored), fieldsOf(wanted)];
  return Object.keys({ ...now, ...before })
    .map((key) => firstDifference(before[key], now[key], path === "" ? key : `${path}.${key}`))
    .find((difference) => difference !== undefined);
}
