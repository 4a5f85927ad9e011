import { type Completion, type Connection, complete } from "../../chat/client";
import type { Failure } from "../../chat/failure";
import type { EmittedCall, ModelSettings, Reply } from "../../chat/messages";
import { scanCalls } from "../../chat/tagged-calls";
import type { Protocol } from "../../episode/protocol";
import type { Agent, Move, TurnContext } from "../agent";
import { TOOL_SCHEMAS } from "../tool-schemas";
import { chatHistory } from "./history";

export interface ModelOptions {
  readonly connection: Connection;
  readonly settings: ModelSettings;
  /** The endpoint's address or profile, to record with each episode: servers differ in which bad calls they let by. */
  readonly server: string;
  /** Hears of each failure that leaves an episode ungraded. */
  readonly onFault?: (failure: Failure) => void;
}

export function modelAgent({ connection, settings, server, onFault }: ModelOptions): Agent {
  const { model, ...sampling } = settings;
  const given = Object.entries(sampling).filter(([, value]) => value !== undefined);
  return {
    player: { kind: "model", name: model, settings: { server, ...Object.fromEntries(given), toolChoice: "auto" } },
    async move(context) {
      const { events, protocol, signal, stopwatch, onDraft, onRetry } = context;
      const messages = chatHistory(events, protocol.tools);
      const tools = protocol.tools === "native" ? TOOL_SCHEMAS : undefined;
      // Near the episode's end, even a sound endpoint may not have begun to answer.
      const hasAmpleTime = stopwatch.secondsLeft() >= (protocol.episodeSeconds ?? 0) / 2;
      const completion = await complete(
        connection,
        { ...settings, messages, tools },
        {
          signal,
          onDraft: onDraft && ((draft) => onDraft(withTaggedCalls(draft, protocol))),
          whileWaiting(wait, retry) {
            onRetry?.(retry);
            stopwatch.charge(-retry.lostMilliseconds);
            return stopwatch.offClock(() => wait);
          },
        },
      );
      const reply = withTaggedCalls(completion.reply, protocol);
      const fault = faultOf(completion, context, hasAmpleTime && (settings.stream ?? true));
      if (fault === undefined) return moveOf(completion, reply);
      onFault?.(fault);
      return { kind: "stop", reason: "fault", detail: fault.message, partial: reply };
    },
  };
}

/** The failure, if it is not the model's. */
function faultOf(completion: Completion, { events }: TurnContext, isResponseDue: boolean): Failure | undefined {
  const hasPlayed = events.some(({ kind }) => kind === "turn");
  if (completion.kind === "aborted" && isResponseDue && !completion.hadResponse) {
    const message = "The endpoint sent nothing at all in the episode's time.";
    return { kind: hasPlayed ? "broken" : "unreachable", message };
  }
  if (completion.kind !== "failed" || completion.failure.kind === "unparsed-call") return undefined;
  if (completion.failure.kind !== "context-full") return completion.failure;
  // The model can't have filled its context before its first word.
  if (hasPlayed || completion.reply.text !== "" || completion.reply.reasoning !== undefined) return undefined;
  return {
    ...completion.failure,
    message: `${completion.failure.message} Lower the token limit, or serve a longer context.`,
  };
}

function moveOf(completion: Completion, reply: Reply): Move {
  if (completion.kind === "reply") return { kind: "reply", reply };
  if (completion.kind === "aborted") return { kind: "stop", reason: "stopped", partial: reply };
  const { kind, message } = completion.failure;
  if (kind === "context-full") return { kind: "stop", reason: "cut-off", detail: message, partial: reply };
  // The server kept the call that it could not parse, so its complaint is all the evidence there is.
  return { kind: "reply", reply: { ...reply, calls: [{ name: reply.calls.at(-1)?.name ?? "", arguments: message }] } };
}

/**
 * Takes calls written as tags out of the text. In the text protocol they are the calls. In the native one the server
 * has already declined them, so each is kept whole, tags and all, and is invalid.
 */
function withTaggedCalls(reply: Reply, { tools }: Protocol): Reply {
  if (tools === "none") return reply;
  const { text, calls } = scanCalls(reply.text);
  const written = calls.map(
    (call): EmittedCall => ({ name: call.name, arguments: tools === "text" ? call.arguments : call.raw }),
  );
  return { ...reply, text, calls: [...reply.calls, ...written] };
}
