import { createParser } from "eventsource-parser";

/** Whether a body that begins so is one document. The body decides, whatever was asked for. */
export function isWholeBody(start: string): boolean {
  return /^\s*[{[<]/.test(start);
}

/** Returns the function to feed. Every form of error reaches `onData` as an error, or a later [DONE] would hide it. */
export function eventReader(onData: (data: string) => void, onComment?: () => void): (chunk: string) => void {
  const asError = (text: string): void => onData(/"error"\s*:/.test(text) ? text : `{"error":${text}}`);
  const parser = createParser({
    onEvent: ({ event, data }) => (event === "error" ? asError(data) : onData(data)),
    onComment,
    onError({ field, value = "", line = "" }) {
      // llama.cpp has used a field of its own, and some gateways write bare JSON.
      if (field === "error") asError(value);
      else if (/^\{.*"error"\s*:/.test(line)) onData(line);
    },
  });
  return (chunk) => parser.feed(chunk);
}
