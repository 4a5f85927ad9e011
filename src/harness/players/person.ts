import type { EmittedCall, Reply } from "../../chat/messages";
import { onAbort } from "../../chat/signal";
import type { Player } from "../../episode/episode";
import { wrapAnswer } from "../../tasks/answer";
import { isSearch } from "../../tasks/problem";
import type { Agent, Move, Position, TurnContext } from "../agent";
import { answerReply, giveUpReply } from "./replies";

export type PersonMove =
  | { readonly kind: "call"; readonly call: EmittedCall }
  /** A certificate; or, for a direct task, what goes between <<< and >>>. */
  | { readonly kind: "answer"; readonly text: string }
  | { readonly kind: "give-up" };

export const PERSON: Player = { kind: "person", name: "By hand" };

/** A person under the same budgets. `ask` is called for each turn, and may stay pending if the episode ends. */
export function personAgent(ask: (context: TurnContext) => Promise<PersonMove>): Agent {
  return {
    player: PERSON,
    move: (context) =>
      new Promise<Move>((resolve, reject) => {
        const stopListening = onAbort(context.signal, () => resolve({ kind: "stop", reason: "stopped" }));
        ask(context)
          .then((move) => resolve({ kind: "reply", reply: replyOf(move, context) }), reject)
          .finally(stopListening);
      }),
  };
}

function replyOf(move: PersonMove, position: Position): Reply {
  if (move.kind === "call") return { text: "", calls: [move.call] };
  if (move.kind === "give-up" && isSearch(position.target.task)) return giveUpReply(position, "", "Gave up.");
  if (position.target.task !== "sos" || move.kind !== "answer")
    return { text: move.kind === "answer" ? wrapAnswer(move.text) : "", calls: [] };
  return answerReply(position, "", move.text, "");
}
