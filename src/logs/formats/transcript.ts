import { joinBlocks, openerEnding, openerMissingFrom, splitReasoning } from "../../chat/reasoning";
import { scanCalls, scanResponses } from "../../chat/tagged-calls";
import type { CallEvent, EpisodeEvent, Spending, StopEvent, StopReason } from "../../episode/episode";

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

const INLINE_RESULTS = /(?<=<\/tool_call>)((?:\s*<tool_response>.*?(?:<\/tool_response>|$))+)/s;

interface Placed<T> {
  readonly step: number;
  readonly logged: T;
}

/** Builds an episode's events from messages in any format. It reads the tags that any of them may hold in text. */
export class Transcript {
  readonly events: EpisodeEvent[] = [];
  /** The calls of each turn since the last results. Ids are only unique within such a round. */
  private open: Placed<LoggedCall>[][] = [];
  /** The round's results. They are paired when it ends, since their number tells which turns they answer. */
  private results: Placed<LoggedResult>[] = [];
  private ending: StopEvent | undefined;
  /** The mark with which the template has opened the next turn's reasoning, if any. */
  private opener = "";
  /** The names of the tools that the log declares. */
  readonly tools = new Set<string>();
  /** Whether a reply closes reasoning that only the template can have opened. */
  lacksOpener = false;
  spent: Spending = {};

  system(text: string): void {
    // Hermes's and Qwen's templates list the tools here.
    const listed = text.includes("</tools>")
      ? text.slice(text.lastIndexOf("<tools>"), text.lastIndexOf("</tools>"))
      : "";
    for (const [, name] of listed.matchAll(/["']name["']: ?["']([^"']+)/g)) this.tools.add(name);
    if (text.trim() !== "") this.events.push({ kind: "message", role: "system", text });
  }

  /** Qwen's template puts results in a user turn. Before any turn of the player, such tags are only an example. */
  user(content: string): void {
    const holdsResults = content.includes("<tool_response>") && this.events.some(({ kind }) => kind === "turn");
    const { text, responses } = holdsResults ? scanResponses(content) : { text: content, responses: [] };
    for (const response of responses) this.observe(response);
    // "Reason inside <think>" only names the mark. A template puts it on a line of its own, or after the role.
    const opener = openerEnding(text);
    if (opener !== "" && /(?:^|[\n:>]) ?$/.test(text.trimEnd().slice(-200, -opener.length))) this.opener = opener;
    if (text.trim() !== "") this.events.push({ kind: "message", role: "user", text });
  }

  /** A trainer may log a whole rollout as one reply, with each result straight after its call. */
  turn({ text: content, reasoning = "", calls = [], cutOff = false }: LoggedTurn): void {
    // A prompt may end in a turn that only opens the reasoning.
    const isPrefill = calls.length === 0 && content.trim() !== "" && content.trim() === openerEnding(content);
    if (isPrefill && this.opener === "" && !cutOff) {
      this.opener = content.trim();
      return;
    }
    const split = splitReasoning((reasoning === "" && content !== "" ? this.opener : "") + withoutEndTokens(content));
    // A template that opened one turn's reasoning opens the next one's too.
    this.opener = openerMissingFrom(content);
    this.lacksOpener ||= this.opener !== "";
    const parts = calls.length === 0 ? split.text.split(INLINE_RESULTS) : [split.text];
    for (const [n, text] of parts.entries()) {
      const thoughts = n === 0 ? joinBlocks(reasoning, split.reasoning) : "";
      const isCutOff = n === parts.length - 1 && cutOff;
      if (n % 2 === 1) this.result({ text });
      else if (n === 0 || text !== "" || isCutOff) this.reply({ text, reasoning: thoughts, calls, cutOff: isCutOff });
    }
  }

  private reply({ text, reasoning: thoughts, calls: native, cutOff }: Required<LoggedTurn>): void {
    const tagged = native.length === 0 ? scanCalls(text) : { text, calls: [] };
    this.events.push({
      kind: "turn",
      text: tagged.text,
      ...(thoughts !== "" && { reasoning: thoughts }),
      ...(cutOff && { cutOff }),
    });
    const calls = [...native, ...tagged.calls];
    if (calls.length === 0) return;
    if (this.results.length > 0) this.endRound();
    this.open.push(calls.map((logged, n) => ({ step: this.events.length + n, logged })));
    for (const call of calls) {
      const { id, name } = call;
      this.events.push({ kind: "call", ...(id !== undefined && { id }), name, arguments: call.arguments });
    }
  }

  /** Hermes puts several tagged results in one tool turn. */
  result(result: LoggedResult): void {
    if (!result.text.trimStart().startsWith("<tool_response>")) this.observe(result);
    else for (const response of scanResponses(result.text).responses) this.observe({ ...result, ...response });
  }

  /** The log says that the last reply reached its limit. */
  cutOff(): void {
    const step = this.events.findLastIndex(({ kind }) => kind === "turn");
    const turn = this.events[step];
    if (turn?.kind === "turn") this.events[step] = { ...turn, cutOff: true };
    this.stop("cut-off");
  }

  /** Adds what one request used. */
  spend(spending: Spending): void {
    for (const [name, amount] of Object.entries(spending) as [keyof Spending, number][]) {
      this.spent = { ...this.spent, [name]: (this.spent[name] ?? 0) + amount };
    }
  }

  /** The first reason given stands. */
  stop(reason: StopReason, detail?: string): void {
    this.ending ??= { kind: "stop", reason, ...(detail !== undefined && { detail }) };
  }

  finish(): EpisodeEvent[] {
    this.endRound();
    return this.ending === undefined ? this.events : [...this.events, this.ending];
  }

  private observe(logged: LoggedResult): void {
    this.results.push({ step: this.events.length, logged });
    this.events.push(observationOf(logged, null));
  }

  /**
   * Pairs by id, then by name, then by order. A result and a call whose ids differ are no pair. Some logs give each
   * parallel call a message of its own, so results past the latest turn's calls reach back to the turns before it.
   */
  private endRound(): void {
    const calls: Placed<LoggedCall>[] = [];
    while (calls.length < this.results.length && this.open.length > 0) calls.unshift(...(this.open.pop() ?? []));
    const earlier = this.open.flat();
    for (const { step, logged: result } of this.results) {
      const hasId = ({ logged }: Placed<LoggedCall>): boolean => Boolean(result.id) && logged.id === result.id;
      const mayPair = ({ logged }: Placed<LoggedCall>): boolean => !result.id || !logged.id;
      const paired =
        calls.find(hasId) ??
        earlier.findLast(hasId) ??
        calls.find((call) => mayPair(call) && call.logged.name === result.name) ??
        calls.find(mayPair);
      if (paired === undefined) continue;
      const holder = calls.includes(paired) ? calls : earlier;
      holder.splice(holder.indexOf(paired), 1);
      this.events[step] = observationOf(result, paired.step);
    }
    [this.open, this.results] = [[], []];
  }
}

/** Text that is decoded with its special tokens ends in one, and then in padding. */
function withoutEndTokens(text: string): string {
  const start = text.search(/<\/s>|<eos>|<end_of_turn>|<[|｜](?:im_end|endoftext|eot_id|return|end▁of▁sentence)[|｜]>/);
  return start >= 0 &&
    text
      .slice(start)
      .replace(/<[^<>\s]{1,30}>/g, "")
      .trim() === ""
    ? text.slice(0, start)
    : text;
}

function observationOf({ text, failed }: LoggedResult, call: number | null): EpisodeEvent {
  return { kind: "observation", call, text, ...(failed && { failed }) };
}
