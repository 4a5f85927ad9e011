import type { LiteralObject } from "../../chat/literal";
import type { Joiner } from "./adapter";
import { addMessages, declareTools, isMessageList } from "./messages";
import { addItems } from "./responses";
import { timeBetween, usageIn } from "./spending";
import { stopFor } from "./stops";
import { threadsOf } from "./threads";
import { Transcript } from "./transcript";
import { listOf, objectOf, textOf } from "./values";

const isRequest = ({ span_data }: LiteralObject): boolean =>
  /^(?:generation|response)$/.test(textOf(objectOf(span_data).type));

/** The Agents SDK's trace export. Each request holds the whole history, so a trace's last one is its episode. */
export const AGENT_SPANS: Joiner = {
  format: "agents",
  linkOf(record) {
    if (record.object === "trace") return { key: textOf(record.id) };
    if (record.object !== "trace.span") return undefined;
    const isNeeded = isRequest(record) || objectOf(record.span_data).type === "agent" || !record.parent_id;
    return { key: textOf(record.trace_id), isDispensable: !isNeeded };
  },
  join(parts) {
    const records = parts.map(({ record }) => record);
    const spans = records.filter(({ object }) => object === "trace.span");
    const requests = spans.filter(isRequest).sort((a, b) => textOf(a.started_at).localeCompare(textOf(b.started_at)));

    const runs = threadsOf(requests, {
      inputOf: ({ span_data }) => listOf(objectOf(span_data).input),
      outputOf: ({ span_data }) => listOf(objectOf(span_data).output),
      hasFailed: ({ error }) => Boolean(error),
      traceOf: () => "",
    });
    const trace = records.find(({ object }) => object === "trace") ?? {};
    return runs.map((run) => {
      const last = run[run.length - 1];
      const { input, output, model, tools } = objectOf(last.span_data);
      const transcript = new Transcript();
      addMessages(transcript, input);
      const items = listOf(objectOf(listOf(output)[0]).output ?? output);
      if (isMessageList(items) && items.every((item) => !("type" in objectOf(item)))) addMessages(transcript, items);
      else addItems(transcript, items);
      declareTools(transcript, tools);
      for (const { span_data } of run) transcript.spend(usageIn(objectOf(span_data).usage));
      transcript.spend(timeBetween(run[0].started_at, last.ended_at));
      const error =
        last.error ?? (runs.length === 1 ? spans.findLast((span) => !isRequest(span) && span.error)?.error : null);
      if (error) stopFor(transcript, objectOf(objectOf(error).data).error ?? error);
      if (!input) transcript.stop("fault", "The trace was exported without its messages.");
      const { workflow_name, group_id, metadata } = trace;
      return { format: "agents", transcript, fields: { id: last.trace_id, model, workflow_name, group_id, metadata } };
    });
  },
};
