import { type Completion, type CompletionOptions, complete } from "../../chat/client";
import type { Connection } from "../../chat/connection";
import { cutPromptFailure, cutReplyFailure, type EarlierCount } from "../../chat/cut-prompt";
import { droppedToolsFailure, noteRefusedTools } from "../../chat/dropped-tools";
import type { Patience, Progress } from "../../chat/exchange";
import type { Failure } from "../../chat/failure";
import type { ChatRequest, ModelSettings, Reply } from "../../chat/messages";
import { mayBeReasoning, opensReasoning } from "../../chat/opened-reasoning";
import type { Protocol } from "../../episode/protocol";
import type { Agent, Move, Position, TurnContext } from "../agent";
import { TOOL_SCHEMAS } from "../tool-schemas";
import { withTaggedCalls } from "../written-calls";
import { chatHistory } from "./history";

export interface ModelOptions {
  readonly connection: Connection;
  readonly settings: ModelSettings;
  /** The endpoint's address or profile, to record with each episode: servers differ in which bad calls they let by. */
  readonly server: string;
  /** Hears of each failure that leaves an episode ungraded. */
  readonly onFault?: (failure: Failure) => void;
  readonly onProgress?: (progress: Progress) => void;
}

/** The model's clock runs from each token to the next, so neither a queue nor a silence that never ends is on it. */
export function modelAgent(options: ModelOptions): Agent {
  const { model, ...sampling } = options.settings;
  const given = Object.entries(sampling).filter(([, value]) => value !== undefined);
  const toolChoice = sampling.extraBody?.tool_choice ?? "auto";
  const settings = { server: options.server, ...Object.fromEntries(given), toolChoice };
  return {
    player: { kind: "model", name: model, settings },
    move: (context) => context.stopwatch.offClock(() => modelMove(options, context)),
  };
}

/** Whoever allows an episode little time expects a quick server, and a slow one needs a long clock anyway. */
export function patienceUnder({ episodeSeconds }: Protocol): Patience {
  const share = (factor: number, least: number, most: number): number =>
    1000 * Math.min(most, Math.max(least, factor * (episodeSeconds ?? Infinity)));
  return { firstToken: share(5, 10, 900), nextToken: share(0.5, 2, 150) };
}

export function chatRequest(settings: ModelSettings, { events, protocol }: Omit<Position, "target">): ChatRequest {
  const tools = protocol.tools === "native" ? TOOL_SCHEMAS : undefined;
  return { ...settings, messages: chatHistory(events, protocol.tools), tools };
}

async function modelMove(model: ModelOptions, context: TurnContext): Promise<Move> {
  const { connection, settings } = model;
  const { protocol, signal, stopwatch, onDraft, onRetry } = context;
  const request = chatRequest(settings, context);
  const patience = patienceUnder(protocol);
  const options: CompletionOptions = { signal, patience, onRetry };
  /** The reply as it stood at the last token that came in time, once the next may be too late. */
  let inTime: Reply | undefined;
  const arrived = await complete(connection, request, {
    ...options,
    onProgress(progress) {
      stopwatch.charge(progress.milliseconds);
      const left = 1000 * stopwatch.secondsLeft();
      if (left > 0 && left <= patience.nextToken) inTime = progress.draft();
      model.onProgress?.(progress);
      onDraft?.(withTaggedCalls(progress.draft(), protocol));
    },
  });
  const isLate = stopwatch.secondsLeft() <= 0;
  const completion: Completion = isLate
    ? { kind: "aborted", reply: inTime ?? arrived.reply, sent: arrived.sent }
    : arrived;
  const sent = { api: completion.sent.path, fields: completion.sent.fields };

  let reply = withTaggedCalls(completion.reply, protocol);
  const hasTaggedCalls = reply.calls.length > completion.reply.calls.length;
  if (hasTaggedCalls && mayBeReasoning(completion.reply) && (await opensReasoning(connection, settings, options))) {
    reply = { ...completion.reply, text: "", reasoning: completion.reply.text };
  }

  const fault =
    completion.kind === "reply"
      ? ((await contextFault(connection, request, reply, context, options)) ??
        (await droppedToolsFailure(connection, request, completion.reply, options)))
      : faultOf(connection, request, completion);
  if (fault === undefined) return { ...moveOf(completion, reply), sent };
  model.onFault?.(fault);
  return { kind: "stop", reason: "fault", detail: fault.message, partial: reply, sent };
}

/** The rules bound a model by its token limit. A context that ends sooner, at any turn, is the server's setting. */
async function contextFault(
  connection: Connection,
  request: ChatRequest,
  reply: Reply,
  position: Position,
  options: CompletionOptions,
): Promise<Failure | undefined> {
  if (reply.usage === undefined) return undefined;
  const counts = { tokens: reply.usage.inputTokens, earlier: earlierCount(position) };
  const cutPrompt = await cutPromptFailure(connection, request, counts, options);
  return cutPrompt ?? cutReplyFailure(reply, request.maxTokens);
}

function earlierCount({ events, protocol }: Position): EarlierCount | undefined {
  const step = events.findLastIndex((event) => event.kind === "turn" && event.usage !== undefined);
  const turn = events[step];
  if (turn?.kind !== "turn" || turn.usage === undefined) return undefined;
  return { messages: chatHistory(events.slice(0, step), protocol.tools).length, tokens: turn.usage.inputTokens };
}

/** The failure, if it is not the model's. */
function faultOf(connection: Connection, request: ChatRequest, completion: Completion): Failure | undefined {
  if (completion.kind !== "failed" || completion.failure.kind === "unparsed-call") return undefined;
  const { failure } = completion;
  if (failure.kind !== "context-full") return noteRefusedTools(connection, request, failure);
  return { ...failure, message: `${failure.message} Lower the token limit, or serve a longer context.` };
}

function moveOf(completion: Completion, reply: Reply): Move {
  if (completion.kind !== "failed") {
    return completion.kind === "reply" ? { kind: "reply", reply } : { kind: "stop", reason: "stopped", partial: reply };
  }
  const { message } = completion.failure;
  // The server kept the call that it could not parse, so its complaint is all the evidence there is.
  return { kind: "reply", reply: { ...reply, calls: [{ name: reply.calls.at(-1)?.name ?? "", arguments: message }] } };
}
