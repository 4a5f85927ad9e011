import type { LiteralObject } from "../../chat/literal";
import type { StopReason } from "../../episode/episode";
import { anyOf } from "../any-of";
import type { Transcript } from "./transcript";
import { type Logged, listOf, objectOf, stringOf, textOf } from "./values";

export function isCutOff(finishReason: Logged): boolean {
  return /^(?:length|max_(?:output_|new_)?tokens|model_length|model_context_window_exceeded)$/i.test(
    textOf(finishReason),
  );
}

/** Whether a reason names the server's doing, or the network's. A budget of time is the player's, and a timeout is not. */
export function isFault(reason: Logged): boolean {
  return /error|exception|timed?[-_ ]?out|abort|cancel|rate[-_ ]limit|content[-_ ]filter|^[45]\d\d\b/i.test(
    textOf(reason),
  );
}

const BUDGETS: readonly (readonly [RegExp, StopReason])[] = [
  [/time[-_ ](?:limit|budget)|out[-_ ]of[-_ ]time|^time$/i, "time"],
  [/strike|invalid[-_ ](?:tool[-_ ])?call|^(?:too[-_ ]many[-_ ])?invalid$/i, "strikes"],
  [/(?:max|out[-_ ]of)[-_ ]?(?:tool[-_ ])?calls|call[-_ ](?:limit|budget)/i, "out-of-calls"],
  [/(?:max|out[-_ ]of)[-_ ]?(?:turns|steps|iterations)|(?:turn|recursion)[-_ ]limit/i, "out-of-turns"],
  [/truncat|too[-_ ]long|cut[-_ ]off/i, "cut-off"],
];

/** Stops a transcript for a logged error. An agent that raises at its last turn has only spent its budget. */
export function stopFor(transcript: Transcript, error: Logged): void {
  const { message, type } = objectOf(error);
  const detail = textOf(message ?? error);
  const isSpent = BUDGETS[3][0].test(`${textOf(type)} ${detail}`);
  transcript.stop(isSpent ? "out-of-turns" : "fault", detail);
}

const API_ERROR = anyOf(
  [
    /\b(?:API|HTTP|Connection|RateLimit|Timeout|Server|Provider)\w* ?(?:Error|Exception)\b/,
    /\b(?:error|status)(?: code)?\W{1,3}(?:429|5\d\d)\b|^\W*(?:429|50[0-4]) [A-Za-z]{3}/,
    /\btimed?[- ]?out\b|\bservice unavailable|\brate limit|\boverloaded|\bbad gateway/,
  ],
  "i",
);

/** A loop that catches an exception may log its message where the reply would be. */
const ERROR_AS_REPLY =
  /^\W{0,3}(?:\w*(?:error|exception)\b|(?:api|http|request|connection) |traceback|timed? ?out|(?:429|50\d) [a-z]{3})/i;

/** Applies what a row's own fields say of how it ended. Nothing is guessed from the events. */
export function stopAsLogged(transcript: Transcript, fields: LiteralObject): void {
  const logged = {
    ...objectOf(fields.response_metadata ?? fields.meta_info ?? fields.meta),
    ...objectOf(fields.metadata),
    ...fields,
  };
  const { stop_reason, finish_reason, done_reason, stop_condition, termination_reason, status } = logged;
  for (const reason of [stop_reason, finish_reason, done_reason, stop_condition, termination_reason]) {
    const phrase = stringOf(reason);
    if (phrase === undefined) continue;
    const budget = isCutOff(phrase) ? "cut-off" : BUDGETS.find(([pattern]) => pattern.test(phrase))?.[1];
    if (budget === "cut-off") transcript.cutOff();
    else if (budget !== undefined) transcript.stop(budget);
    else if (isFault(phrase)) transcript.stop("fault", phrase);
  }
  if (logged.is_truncated === true || logged.truncated === true) transcript.cutOff();

  // A home-made loop may also put its verdict in `error`, so beside a reply only the words of a server count.
  const last = transcript.events.at(-1);
  const reply = last?.kind === "turn" ? last.text : "";
  const error = [logged.error, logged.exception, logged.error_message, listOf(logged.errors)[0]].find(isError);
  if (error !== undefined && (reply === "" || API_ERROR.test(textOf(error)))) stopFor(transcript, error);
  const state = [status, logged.status_code, logged.http_status].find(isFault);
  if (state !== undefined) transcript.stop("fault", `The log gives the status ${textOf(state)}.`);
  if (ERROR_AS_REPLY.test(reply) && (API_ERROR.test(reply.slice(0, 300)) || /^\W*error\W*$/i.test(reply))) {
    transcript.stop("fault", "The log has an error's message in place of the reply.");
  }
}

function isError(value: Logged): boolean {
  return !/^(?:|none|null|nan|false|0|\{\}|\[\])$/i.test(textOf(value));
}
