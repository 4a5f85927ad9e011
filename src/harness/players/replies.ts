// The replies of players that are not models, in the same form as a model's.

import type { Reply } from "../../chat/messages";
import { wrapAnswer } from "../../tasks/answer";
import { denialText } from "../../tasks/terminal-text";
import type { Position } from "../agent";
import { attemptsUsed } from "../rules";
import type { ToolName } from "../tool-schemas";

export function callReply(text: string, name: ToolName, fields: { expression: string; variable?: string }): Reply {
  return { text, calls: [{ name, arguments: JSON.stringify(fields) }] };
}

export function answerReply(position: Position, text: string, certificate: string, reason: string): Reply {
  return terminalReply(position, text, { success: true, isSos: true, certificate, reason });
}

/** `isSos` is false only when the player has a proof of that. */
export function giveUpReply(position: Position, text: string, reason: string, isSos = true): Reply {
  return terminalReply(position, text, { success: false, isSos, certificate: "", reason });
}

export function denialReply(text: string, point: Readonly<Record<string, string>>): Reply {
  return { text: `${text}\n${wrapAnswer(denialText(point))}`.trim(), calls: [] };
}

function terminalReply(
  position: Position,
  text: string,
  { success, isSos, certificate, reason }: { success: boolean; isSos: boolean; certificate: string; reason: string },
): Reply {
  const attempts = attemptsUsed(position.events) + 1;
  const object = { success, is_sos: isSos, attempts_used: attempts, SOSPolynomial: certificate, reason };
  return { text: `${text}\n${wrapAnswer(JSON.stringify(object))}`.trim(), calls: [] };
}
