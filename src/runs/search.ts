import type { Episode } from "../episode/episode";
import { leavesOf } from "../logs/metadata";
import { episodeOfLine } from "../logs/run-file";

/** A test for lines of a run file. It ignores case, takes ^ for **, and lets spaces around operators differ. */
export function mentions(query: string): (line: string) => boolean {
  const parts = query
    .trim()
    .replaceAll("^", "**")
    .split(/\s*(\*\*|[-+*/()=])\s*|\s+/)
    .filter(Boolean);
  const pattern = (part: string): string => (part === "**" ? "(?:\\*\\*|\\^)" : part.replace(/[^\p{L}\d]/gu, escaped));
  const whole = new RegExp(parts.map(pattern).join("\\s*"), "iu");
  // A line is JSON, so only a plain word is sure to be spelled in it as it is in the text.
  const word = (query.match(/[a-z\d]+/gi) ?? []).reduce((a, b) => (b.length > a.length ? b : a), "");
  const quick = new RegExp(word, "i");
  return (line) => quick.test(line) && textsOf(episodeOfLine(line)).some((text) => whole.test(text));
}

function escaped(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** Notes and tags are not among these: the ones that a file came with may have been changed since. */
export function textsOf({ id, target, events, metadata }: Episode): string[] {
  const inEvents = events.flatMap((event) => {
    if (event.kind === "call") return [event.name, event.arguments];
    if (event.kind === "stop") return [event.detail ?? ""];
    return event.kind === "turn" ? [event.text, event.reasoning ?? ""] : [event.text];
  });
  const inFields = [...Object.values(target?.problem ?? {}), ...leavesOf(metadata).map(({ value }) => value)];
  return [id, ...inEvents, ...inFields.map(String)];
}

/** Searches the chunks in order, with up to `ahead` under way at once: one is read while another is searched. */
export async function* resultsInOrder<Chunk>(
  chunks: readonly Chunk[],
  search: (chunk: Chunk, n: number) => Promise<number[]>,
  ahead: number,
): AsyncGenerator<number[]> {
  const queue: Promise<number[]>[] = [];
  for (const [n, chunk] of chunks.entries()) {
    const result = search(chunk, n);
    // A failure is raised when the chunk's turn comes, or never if the caller has stopped before it.
    result.catch(() => undefined);
    if (queue.push(result) >= ahead) yield* queue.splice(0, 1);
  }
  yield* queue;
}
