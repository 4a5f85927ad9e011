import type { Literal, LiteralObject } from "../../chat/literal";
import type { Conversation, Joiner } from "./adapter";
import { addMessage, addMessages, contentOf, declareTools } from "./messages";
import { timeBetween, usageIn } from "./spending";
import { threadsOf } from "./threads";
import { Transcript } from "./transcript";
import { type Logged, listOf, objectOf, textOf, unpacked } from "./values";

/** The spans of an OTLP export, each as the console exporter writes it. */
export function otlpSpans({ resourceSpans }: LiteralObject): LiteralObject[] {
  const scopes = listOf(resourceSpans).flatMap((resource) => listOf(objectOf(resource).scopeSpans));
  return scopes
    .flatMap((scope) => listOf(objectOf(scope).spans).map(objectOf))
    .map(({ traceId, startTimeUnixNano, endTimeUnixNano, status, attributes }) => ({
      context: { trace_id: traceId },
      start_time: startTimeUnixNano,
      end_time: endTimeUnixNano,
      status: { status_code: objectOf(status).code, description: objectOf(status).message },
      attributes: plainValue({ kvlistValue: { values: attributes } }),
    }));
}

function plainValue(value: Logged): Literal {
  const { kvlistValue, arrayValue, intValue, ...scalar } = objectOf(value);
  const inner = listOf(objectOf(kvlistValue ?? arrayValue).values);
  if (kvlistValue)
    return Object.fromEntries(inner.map(objectOf).map((pair) => [textOf(pair.key), plainValue(pair.value)]));
  if (arrayValue) return inner.map(plainValue);
  return intValue === undefined ? (Object.values(scalar)[0] ?? null) : Number(intValue);
}

const attribute = (span: LiteralObject, name: string): Logged => unpacked(objectOf(span.attributes)[`gen_ai.${name}`]);
const isRequest = (span: LiteralObject): boolean =>
  /^(?:chat|generate_content|text_completion)$/.test(textOf(attribute(span, "operation.name")));
const hasFailed = ({ status }: LiteralObject): boolean => /^2$|ERROR/.test(textOf(objectOf(status).status_code));
const inputOf = (span: LiteralObject): Literal[] => listOf(attribute(span, "input.messages"));
const outputOf = (span: LiteralObject): Literal[] => listOf(attribute(span, "output.messages"));

/** Requests with no span around them each have a trace of their own, so conversations are found by their messages. */
export const GENAI_SPANS: Joiner = {
  format: "otel",
  linkOf(record) {
    if (!("trace_id" in objectOf(record.context) && "attributes" in record)) return undefined;
    const opening = inputOf(record).find((message) => objectOf(message).role === "user");
    return { key: textOf(opening ?? objectOf(record.context).trace_id), isDispensable: !isRequest(record) };
  },
  join(parts) {
    const requests = parts
      .map(({ record }) => record)
      .sort((a, b) => textOf(a.start_time).localeCompare(textOf(b.start_time)));
    return threadsOf(requests, { inputOf, outputOf, hasFailed, traceOf }).flatMap(conversationsOf);
  },
};

function traceOf({ context }: LiteralObject): string {
  return textOf(objectOf(context).trace_id);
}

/** Each message of the last output is a choice. */
function conversationsOf(thread: readonly LiteralObject[]): Conversation[] {
  const last = thread[thread.length - 1];
  return (outputOf(last).length > 0 ? outputOf(last) : [null]).map((choice, n, choices) => {
    const transcript = new Transcript();
    transcript.system(contentOf(attribute(last, "system_instructions")).text);
    addMessages(transcript, inputOf(last));
    const finish_reason = listOf(attribute(last, "response.finish_reasons"))[n];
    if (choice !== null) addMessage(transcript, { finish_reason, ...objectOf(choice) });
    declareTools(transcript, attribute(last, "tool.definitions"));
    for (const span of choices.length === 1 ? thread : []) {
      const [input_tokens, output_tokens] = ["input", "output"].map((side) => attribute(span, `usage.${side}_tokens`));
      transcript.spend(usageIn({ input_tokens, output_tokens }));
    }
    transcript.spend(timeBetween(thread[0].start_time, last.end_time, 1e-9));
    if (hasFailed(last)) transcript.stop("fault", textOf(objectOf(last.status).description ?? "The request failed."));
    if (inputOf(last).length === 0) transcript.stop("fault", "The span was recorded without its messages.");
    return { format: "otel", transcript, fields: { id: traceOf(last), model: attribute(last, "request.model") } };
  });
}
