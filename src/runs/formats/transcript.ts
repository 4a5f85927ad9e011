import { joinBlocks, splitReasoning } from "../../chat/reasoning";
import { scanCalls, scanResponses } from "../../chat/tagged-calls";
import type { CallEvent, EpisodeEvent, StopEvent, StopReason } from "../../episode/episode";

export type LoggedCall = Omit<CallEvent, "kind">;

export interface LoggedTurn {
  readonly text: string;
  readonly reasoning?: string;
  readonly calls?: readonly LoggedCall[];
  readonly cutOff?: boolean;
}

export interface LoggedResult {
  readonly id?: string;
  readonly name?: string;
  readonly text: string;
  readonly failed?: boolean;
}

/** Builds an episode's events from messages in any format. It reads the tags that any of them may hold in text. */
export class Transcript {
  readonly events: EpisodeEvent[] = [];
  /** Calls of the latest turn that made any, and still without a result. Ids are only unique within a turn. */
  private open: { readonly step: number; readonly call: LoggedCall }[] = [];
  private ending: StopEvent | undefined;

  system(text: string): void {
    if (text.trim() !== "") this.events.push({ kind: "message", role: "system", text });
  }

  /** Qwen's template puts results in a user turn. Before any turn of the player, such tags are only an example. */
  user(content: string): void {
    const holdsResults = content.includes("<tool_response>") && this.events.some(({ kind }) => kind === "turn");
    const { text, responses } = holdsResults ? scanResponses(content) : { text: content, responses: [] };
    for (const response of responses) this.observe(response);
    if (text.trim() !== "") this.events.push({ kind: "message", role: "user", text });
  }

  turn({ text: content, reasoning = "", calls: native = [], cutOff = false }: LoggedTurn): void {
    const split = splitReasoning(content);
    const tagged = native.length === 0 ? scanCalls(split.text) : { text: split.text, calls: [] };
    const thoughts = joinBlocks(reasoning, split.reasoning);
    const isCutOff = cutOff || split.unclosed || tagged.calls.at(-1)?.unclosed === true;
    this.events.push({
      kind: "turn",
      text: tagged.text,
      ...(thoughts !== "" && { reasoning: thoughts }),
      ...(isCutOff && { cutOff: true }),
    });
    const calls = [...native, ...tagged.calls];
    if (calls.length > 0) this.open = [];
    for (const call of calls) {
      this.open.push({ step: this.events.length, call });
      const { id, name } = call;
      this.events.push({ kind: "call", ...(id !== undefined && { id }), name, arguments: call.arguments });
    }
  }

  /** Hermes puts several tagged results in one tool turn. */
  result(result: LoggedResult): void {
    if (!result.text.trimStart().startsWith("<tool_response>")) this.observe(result);
    else for (const response of scanResponses(result.text).responses) this.observe({ ...result, ...response });
  }

  /** The first reason given stands. */
  stop(reason: StopReason, detail?: string): void {
    this.ending ??= { kind: "stop", reason, ...(detail !== undefined && { detail }) };
  }

  finish(): EpisodeEvent[] {
    return this.ending === undefined ? this.events : [...this.events, this.ending];
  }

  /** Pairs by id, then by name, then by order. A result and a call whose ids differ are no pair. */
  private observe({ id, name, text, failed }: LoggedResult): void {
    const mayPair = ({ call }: (typeof this.open)[number]): boolean => !id || !call.id;
    const paired =
      this.open.find(({ call }) => Boolean(id) && call.id === id) ??
      this.open.find((open) => mayPair(open) && open.call.name === name) ??
      this.open.find(mayPair);
    if (paired !== undefined) this.open.splice(this.open.indexOf(paired), 1);
    this.events.push({ kind: "observation", call: paired?.step ?? null, text, ...(failed && { failed }) });
  }
}
