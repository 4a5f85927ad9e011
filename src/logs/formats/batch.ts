import type { LiteralObject } from "../../chat/literal";
import type { Conversation, Joiner, Part } from "./adapter";
import { readAnthropic } from "./anthropic";
import { readCompletion } from "./completion";
import { readOpenAi } from "./openai";
import { readResponses } from "./responses";
import { stopFor } from "./stops";
import { Transcript } from "./transcript";
import { objectOf, textOf } from "./values";

/** A batch job's requests, results and errors lie in three files, each in its own order. Anthropic's are alike. */
export const BATCH_LINES: Joiner = {
  format: "batch",
  linkOf(record) {
    const isLine = "custom_id" in record && ["body", "params", "response", "result"].some((name) => name in record);
    // A home-made loop may keep the id of a request that it has already joined to its result.
    return isLine && !("messages" in record || "prompt" in record) ? { key: textOf(record.custom_id) } : undefined;
  },
  join(parts) {
    const requests = parts.filter(({ record }) => record.body ?? record.params);
    const results = parts.filter(({ record }) => "response" in record || "result" in record || record.error);
    const id = parts[0].record.custom_id;
    // A request that failed may have been sent again.
    const replies = results.filter(({ record }) => errorOf(record) === undefined);
    return (replies.length > 0 ? replies : [results.at(-1)]).flatMap((result) => {
      const request = requestFor(result, requests);
      const error = result && errorOf(result.record);
      const response = result === undefined || error !== undefined ? undefined : bodyOf(result.record);
      const row = { messages: [{ role: "system", content: typeof request === "string" ? request : "" }], response };
      const conversations = conversationsOf(typeof request === "string" ? row : { request, response });
      for (const { transcript } of conversations) if (error !== undefined) stopFor(transcript, error);
      return conversations.map((each) => ({ ...each, format: "batch" as const, fields: { ...each.fields, id } }));
    });
  },
};

/** The request's body, or why it is not known. Each job numbers its requests anew, so an id may be that of several. */
function requestFor(result: Part | undefined, requests: readonly Part[]): LiteralObject | string {
  const folderOf = ({ file }: Part): string => file.slice(0, file.lastIndexOf("/") + 1);
  const beside = requests.filter((request) => result !== undefined && folderOf(request) === folderOf(result));
  const bodies = (beside.length > 0 ? beside : requests).map(({ record }) => objectOf(record.body ?? record.params));
  if (bodies.length === 0) return "[The prompt is missing: open a folder that holds the job's input file too.]";
  const prompts = new Set(bodies.map(({ messages, input, prompt }) => textOf(messages ?? input ?? prompt)));
  return prompts.size === 1 ? bodies[0] : "[Several requests have this custom_id: give each job a folder of its own.]";
}

function bodyOf({ response, result }: LiteralObject): LiteralObject {
  return objectOf(objectOf(response).body ?? objectOf(result).message ?? response);
}

function errorOf(line: LiteralObject): LiteralObject[string] {
  const [{ status_code: status }, { type, error }] = [objectOf(line.response), objectOf(line.result)];
  if (type !== undefined && type !== "succeeded")
    return objectOf(error).error ?? error ?? `The request ${textOf(type)}.`;
  return line.error ?? bodyOf(line).error ?? (Number(status) >= 400 ? `Status ${status}.` : undefined);
}

function conversationsOf(row: LiteralObject): Conversation[] {
  const read = readResponses(row) ?? readAnthropic(row) ?? readOpenAi(row);
  const ofText = (): Conversation[] | undefined =>
    readCompletion({ ...objectOf(row.request), response: row.response ?? null });
  return read ?? ofText() ?? [{ format: "batch", transcript: new Transcript(), fields: {} }];
}
