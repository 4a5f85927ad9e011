import type { Literal } from "../../chat/literal";
import { addMessages } from "./messages";
import { Transcript } from "./transcript";

export interface RequestReader<Request> {
  inputOf(request: Request): readonly Literal[];
  outputOf(request: Request): readonly Literal[];
  hasFailed(request: Request): boolean;
  traceOf(request: Request): string;
}

/**
 * Sorts requests, which come in order of time, into conversations: one trace may wrap a whole evaluation, or none may
 * wrap an episode. A request goes on from one whose messages and reply begin its own. It tries again one of its own
 * trace that failed with the same messages.
 */
export function threadsOf<Request>(requests: readonly Request[], reader: RequestReader<Request>): Request[][] {
  const threads: Request[][] = [];
  /** The threads by the messages with which their next request would begin. */
  const waiting = new Map<string, Request[][]>();
  for (const request of requests) {
    const [steps, trace] = [stepsOf(reader.inputOf(request)), reader.traceOf(request)];
    const retryKey = `${trace}\0${steps.join()}`;
    let thread = waiting.get(retryKey)?.shift();
    for (let length = steps.length - 1; length > 0 && thread === undefined; length--) {
      const found = waiting.get(steps.slice(0, length).join()) ?? [];
      const ofTrace = found.findIndex(([first]) => reader.traceOf(first) === trace);
      [thread] = found.splice(Math.max(0, ofTrace), 1);
    }
    if (thread === undefined) {
      thread = [];
      threads.push(thread);
    }
    thread.push(request);
    const isUnanswered = reader.hasFailed(request) || steps.length === 0;
    const key = isUnanswered ? retryKey : [...steps, ...stepsOf(reader.outputOf(request).slice(0, 1))].join();
    waiting.set(key, [...(waiting.get(key) ?? []), thread]);
  }
  return threads;
}

/** What stays the same when a reply is sent back. A handoff changes the instructions, and a client may drop reasoning. */
function stepsOf(messages: readonly Literal[]): string[] {
  const transcript = new Transcript();
  addMessages(transcript, [...messages]);
  return transcript.events.flatMap((event) => {
    if (event.kind === "call") return [`${event.name} ${event.id}`];
    return "text" in event && event.text !== "" && !("role" in event && event.role === "system") ? [event.text] : [];
  });
}
