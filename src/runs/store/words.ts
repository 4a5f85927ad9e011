import { strToU8 } from "fflate";
import { episodeOfLine } from "../../logs/run-file";
import { textsOf } from "../search";

/** A monomial such as 3*x**2*y is one word, so that a polynomial narrows a search as well as prose does. */
function wordsIn(text: string): string[] {
  const words = text
    .toLowerCase()
    .replaceAll("^", "**")
    .replace(/(?<!\s)\s+\*\s*|\*\s+/g, "*");
  return words.match(/[a-z\d_*]+/g) ?? [];
}

/**
 * The words of a chunk, with the episodes that have each. In 32-bit numbers: how many words there are; where each
 * starts in the text; where its episodes start in the list. Then the list, in bytes if they suffice, and the text.
 */
export function indexWords(lines: readonly string[]): Uint8Array {
  const episodes = new Map<string, number[]>();
  // The episodes of a chunk repeat their prompts.
  const listsByText = new Map<string, number[][]>();
  const listOf = (word: string): number[] => episodes.get(word) ?? (episodes.set(word, []).get(word) as number[]);
  for (const [i, line] of lines.entries()) {
    for (const text of textsOf(episodeOfLine(line))) {
      const lists = listsByText.get(text) ?? wordsIn(text).map(listOf);
      listsByText.set(text, lists);
      for (const list of lists) if (list[list.length - 1] !== i) list.push(i);
    }
  }
  const table = new Uint32Array(2 * episodes.size + 3);
  table[0] = episodes.size;
  let n = 1;
  for (const [word, { length }] of episodes) {
    table[n + 1] = table[n] + word.length + 1;
    table[episodes.size + n + 2] = table[episodes.size + n + 1] + length;
    n++;
  }
  const list = new (listType(lines.length))(table[table.length - 1]);
  for (const [w, each] of [...episodes.values()].entries()) list.set(each, table[episodes.size + w + 2]);
  const text = strToU8([...episodes.keys()].join(" "));
  const bytes = new Uint8Array(table.byteLength + list.byteLength + text.length);
  bytes.set(new Uint8Array(table.buffer));
  bytes.set(new Uint8Array(list.buffer), table.byteLength);
  bytes.set(text, table.byteLength + list.byteLength);
  return bytes;
}

function listType(count: number): Uint8ArrayConstructor | Uint32ArrayConstructor {
  return count <= 2 ** 8 ? Uint8Array : Uint32Array;
}

/** Whether the episodes that `candidatesIn` gives all mention the query, so that none need be read. */
export function isOneWord(query: string): boolean {
  return /^[a-z\d_](?:[a-z\d_*^]*[a-z\d_])?$/i.test(query);
}

/** Bytes at a multiple of four in their buffer, with the quick search that Node has. */
type WordIndex = Uint8Array & { indexOf(word: Uint8Array, from: number): number };

/** The longest first, since it rules out most. */
export function wordsOfQuery(query: string): Uint8Array[] {
  return [...new Set(wordsIn(query))].sort((a, b) => b.length - a.length).map((word) => strToU8(word));
}

/** Those of a chunk's `count` episodes that have every word of the query within some word of theirs. */
export function candidatesIn(bytes: WordIndex, count: number, words: readonly Uint8Array[]): number[] {
  const buffer = bytes.buffer as ArrayBuffer;
  const [size] = new Uint32Array(buffer, bytes.byteOffset, 1);
  const table = new Uint32Array(buffer, bytes.byteOffset, 2 * size + 3);
  const list = new (listType(count))(buffer, bytes.byteOffset + table.byteLength, table[table.length - 1]);
  const textStart = table.byteLength + list.byteLength;
  const met = new Uint32Array(count);
  for (const [round, word] of words.entries()) {
    let [n, isMet] = [1, false];
    for (let at = bytes.indexOf(word, textStart); at >= 0; at = bytes.indexOf(word, textStart + table[n + 1])) {
      while (table[n + 1] <= at - textStart) n++;
      for (let k = table[size + n + 1]; k < table[size + n + 2]; k++) {
        if (met[list[k]] !== round) continue;
        met[list[k]]++;
        isMet = true;
      }
    }
    if (!isMet) return [];
  }
  const found: number[] = [];
  for (let i = 0; i < count; i++) if (met[i] === words.length) found.push(i);
  return found;
}
