import { group } from "d3-array";
import type { Link } from "../formats/adapter";
import { type Piece, pieceOfText } from "../framing/piece";
import type { Format } from "../receipt";

/** A record that is only a part of a conversation, as text. */
export interface HeldPart extends Link {
  readonly format: Format;
  readonly line: number;
  readonly text: string;
}

/** The episodes of a chunk that came from one record, which the log may hold again. */
export interface Identified {
  readonly identity: string;
  readonly start: number;
  readonly count: number;
}

interface Held extends HeldPart {
  readonly file: string;
}

/** In characters. Parts wait in memory for the end of the run, since the last line may complete the first. */
const MOST_HELD = 2 ** 29;

export const TOO_MANY_PARTS = "Past the limit of 512 MB for records that wait for the rest of their conversation.";

/** Settles what no chunk can by itself: which records repeat an earlier one, and which belong together. */
export class Gatherer {
  private readonly seen = new Set<string>();
  private readonly held: Held[] = [];
  private length = 0;

  get isInUse(): boolean {
    return this.seen.size + this.held.length > 0;
  }

  isRepeat({ identity }: Identified): boolean {
    return this.seen.size === this.seen.add(identity).size;
  }

  /** False when there is no room for the part. */
  hold(file: string, part: HeldPart): boolean {
    if (part.isDispensable) return true;
    if (this.length + part.text.length > MOST_HELD) return false;
    this.length += part.text.length;
    this.held.push({ ...part, file });
    return true;
  }

  /** The conversations, by the file of their last part; and the file of each part that a retry replaced. */
  finish(): { readonly joined: ReadonlyMap<string, Held[][]>; readonly replaced: readonly string[] } {
    const byKey = new Map<string, Held[]>();
    for (const part of this.held) {
      const key = `${part.format}\0${part.key}`;
      if (byKey.get(key)?.push(part) === undefined) byKey.set(key, [part]);
    }
    const continued = new Set(this.held.map(({ parent }) => parent));
    const groups: Held[][] = [];
    const replaced: Held[] = [];
    for (const parts of byKey.values()) {
      const [{ format, key, parent }] = parts;
      if (format === "inspect") {
        if (!this.seen.has(key)) groups.push(parts.splice(-1));
        replaced.push(...parts);
      } else if (parent === undefined) groups.push(parts);
      // Each response that none goes on from ends a conversation, so a fork gives two.
      else if (!continued.has(key)) for (const last of parts) groups.push(chainTo(last, byKey));
    }
    return {
      joined: group(groups, (parts) => parts[parts.length - 1].file),
      replaced: replaced.map(({ file }) => file),
    };
  }
}

function chainTo(last: Held, byKey: ReadonlyMap<string, readonly Held[]>): Held[] {
  const chain = new Set<Held>();
  for (let part: Held | undefined = last; part !== undefined && !chain.has(part); ) {
    chain.add(part);
    part = byKey.get(`${part.format}\0${part.parent}`)?.[0];
  }
  return [...chain].reverse();
}

export function joinedPiece(parts: readonly Held[]): Piece {
  const { line, format } = parts[parts.length - 1];
  const texts = parts.map((part) => `{"file":${JSON.stringify(part.file)},"record":${part.text}}`);
  return { ...pieceOfText(`{"format":"${format}","parts":[${texts.join()}]}`, line), isJoined: true };
}
