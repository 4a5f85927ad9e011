import type { Episode } from "../../episode/episode";
import type { EpisodeSummary } from "../summary";

/**
 * 48 bits of two multiplicative hashes over the id and what was said. Scores, notes, picks and the line that it stood on
 * are left out, so it stays when a log is scored again or shuffled. Links and notes hold it: it must never change.
 */
export function digestOf({ id, events }: Episode): number {
  const texts = events.flatMap((event) => {
    if (event.kind === "turn") return [event.reasoning ?? "", event.text];
    return event.kind === "stop" ? [] : [event.kind === "call" ? event.arguments : event.text];
  });
  const state = Int32Array.of(0x811c9dc5, 0x2545f491);
  for (const text of /^line \d+$/.test(id) ? texts : [id, ...texts]) mixIn(state, text);
  return (state[0] >>> 16) * 2 ** 32 + (state[1] >>> 0);
}

/** Of a longer text, so much of each end is taken, with its length: all of it would slow the import of long reasoning. */
const END_CHARACTERS = 2000;

function mixIn(state: Int32Array, whole: string): void {
  const text =
    whole.length <= 2 * END_CHARACTERS
      ? whole
      : whole.slice(0, END_CHARACTERS) + whole.length + whole.slice(-END_CHARACTERS);
  let low = state[0];
  let high = state[1];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x9e3779b1);
  }
  state.set([low, high]);
}

export function markOf({ digest = 0 }: Pick<EpisodeSummary, "digest">): string {
  return digest.toString(16).padStart(12, "0");
}

/** Safe as the name of a folder. */
export const RUN_ID = /^\w[\w.-]{0,119}$/;

/** A run's id is its file's name and its mark, so a link can say which file it needs. */
export function runIdFor(file: string, mark: string, nth = 1): string {
  const name = file.replace(/[^\w.-]+/g, "_").replace(/^\W+/, "") || "log";
  return `${name.slice(0, 90)}-${mark}${nth > 1 ? `-${nth}` : ""}`;
}

export function partsOfRunId(id: string): { readonly file?: string; readonly mark?: string } {
  const [, file, mark] = /^(.+)-([\da-f]{12})(?:-\d{1,6})?$/.exec(id) ?? [];
  return { file, mark };
}

/** Two logs may share their name and their first episode. `create` says whether an id was free. */
export async function createUnder(
  file: string,
  first: EpisodeSummary,
  create: (id: string) => Promise<boolean>,
): Promise<string> {
  for (let nth = 1; ; nth++) {
    const id = runIdFor(file, markOf(first), nth);
    if (await create(id)) return id;
  }
}
