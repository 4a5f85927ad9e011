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
