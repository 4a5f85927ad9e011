import type { LiteralObject } from "../../chat/literal";
import type { Format } from "../receipt";
import type { Transcript } from "./transcript";

/** One episode as a format gives it: the conversation, and the record's fields that are no part of it. */
export interface Conversation {
  readonly format: Format;
  readonly transcript: Transcript;
  readonly fields: LiteralObject;
}

/** The episodes of a record, or undefined when the record is not in this adapter's format. */
export type Adapter = (record: LiteralObject) => Conversation[] | undefined;

/** How a record that is only a part of a conversation finds the others. */
export interface Link {
  /** Shared by the parts of one conversation. In a chain, the record's own id. */
  readonly key: string;
  /** In a chain, the key of the record before this one, or null for the first. */
  readonly parent?: string | null;
  /** Set for a record that is accounted for, but that its conversation can do without. */
  readonly isDispensable?: boolean;
}

export interface Part {
  readonly file: string;
  readonly record: LiteralObject;
}

/** Reads a format that spreads a conversation over several records, which may lie far apart or in different files. */
export interface Joiner {
  readonly format: Format;
  /** Undefined when the record is not in this format. */
  linkOf(record: LiteralObject, file: string): Link | undefined;
  /** The parts come in the order of the log, or of their chain. */
  join(parts: readonly Part[]): Conversation[];
}
