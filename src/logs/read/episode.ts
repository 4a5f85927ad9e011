import { readObject, toJson } from "../../chat/literal";
import type { Episode, Player } from "../../episode/episode";
import type { Conversation } from "../formats/adapter";
import { declareTools } from "../formats/messages";
import { spendingIn } from "../formats/spending";
import { stopAsLogged } from "../formats/stops";
import { idOf, objectOf, stringOf } from "../formats/values";
import { withTarget } from "../target/detect";

/** Where a record lies. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly task?: string;
}

/** Finishes a conversation with what its row says of it, in the fields that all formats share. */
export function episodeOf({ transcript, fields }: Conversation, { file, line }: Place): Episode {
  stopAsLogged(transcript, fields);
  declareTools(transcript, fields.tools ?? fields.tool_defs ?? fields.functions ?? objectOf(fields.info).oai_tools);
  const spent = { ...transcript.spent, ...spendingIn(fields) };
  const model = stringOf(fields.model ?? fields.model_name ?? objectOf(fields.metadata).model);
  // prime-rl gives the step only in the name of a folder.
  const folderStep = /(?:^|\/)(?:global_)?step[-_](\d+)[/.]/.exec(file)?.[1];
  const step = fields.step ?? (folderStep && Number(folderStep));
  const metadata = Object.entries(step === fields.step ? fields : { ...fields, step }).flatMap(([key, value]) => {
    // Tables with fixed columns keep their free-form fields as JSON text.
    const isPacked = typeof value === "string" && /^(?:metadata|meta|info|extra_info|problem)$/.test(key);
    return value === undefined ? [] : [[key, toJson(isPacked ? (readObject(value) ?? value) : value)]];
  });
  const id = fields.id ?? fields.example_id ?? fields.episode_id ?? fields.problem_id ?? fields.task_id ?? fields.uid;
  return withTarget({
    id: idOf(id) ?? `line ${line}`,
    target: null,
    events: transcript.finish(),
    metadata: Object.fromEntries(metadata),
    ...(model && { player: playerOf(model) }),
    ...(transcript.tools.size > 0 && { tools: [...transcript.tools] }),
    ...(Object.keys(spent).length > 0 && { spent }),
  });
}

export function playerOf(name: string): Player {
  return { kind: /^(?:scripted|mockllm)\b/.test(name) ? "scripted" : "model", name };
}
