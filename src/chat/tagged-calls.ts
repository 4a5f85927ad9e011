import { type Literal, literalText, readObject } from "./literal";
import { parseJson } from "./wire";

/** A call written between tags in a reply's text. */
export interface TaggedCall {
  readonly id?: string;
  /** Empty when none can be made out. */
  readonly name: string;
  /** JSON text; or, for a malformed call, the whole body as it was written. */
  readonly arguments: string;
  /** Which reading of the body succeeded. "elements" covers Qwen's `<function=…>` and GLM's `<arg_key>`. */
  readonly reading: "json" | "python" | "elements" | "malformed";
  /** No closing tag followed, so the call may have been cut off. */
  readonly unclosed: boolean;
  /** The call as written, tags included. */
  readonly raw: string;
}

export interface TaggedResponse {
  readonly id?: string;
  readonly name?: string;
  readonly text: string;
}

interface Block {
  readonly body: string;
  readonly raw: string;
  readonly unclosed: boolean;
}

// A block ends at its closer, at the next opener or with the text. An XML parser would fail on `<` in mathematics.
const CALL =
  /(?:<tool_call>|\[TOOL_REQUEST\])(.*?)(<\/tool_call>|\[END_TOOL_REQUEST\]|(?=<tool_call>|\[TOOL_REQUEST\])|$)/gs;
const RESPONSE = /<tool_response>(.*?)(<\/tool_response>|(?=<tool_response>)|$)/gs;

/** The calls in an assistant's text, and the trimmed text around them. Take reasoning out first. */
export function scanCalls(content: string): { text: string; calls: TaggedCall[] } {
  const { text, blocks } = scan(content, CALL);
  return { text, calls: blocks.map(({ body, raw, unclosed }) => ({ ...readCallBody(body), unclosed, raw })) };
}

/** The results in a tool or user turn, and the trimmed text around them. */
export function scanResponses(content: string): { text: string; responses: TaggedResponse[] } {
  const { text, blocks } = scan(content, RESPONSE);
  return { text, responses: blocks.map(({ body }) => readResponseBody(body)) };
}

/** Reads `{name, arguments}` in any of its spellings. ShareGPT's `function_call` turns hold one with no tags. */
export function readCallBody(body: string): Omit<TaggedCall, "unclosed" | "raw"> {
  const { id, name: given, parameters, arguments: fields = parameters } = readObject(body) ?? {};
  if (typeof given === "string" && fields !== undefined) {
    const reading = parseJson(body) === undefined ? "python" : "json";
    return { ...(typeof id === "string" && { id }), name: given, arguments: asText(fields), reading };
  }
  const elements = readElements(body);
  if (elements !== undefined) return { ...elements, reading: "elements" };
  const name = /(?:["']name["']\s*:\s*["']|^<function=)([^"'>\n]*)/.exec(body)?.[1] ?? "";
  return { name, arguments: body, reading: "malformed" };
}

function scan(content: string, pattern: RegExp): { text: string; blocks: Block[] } {
  const blocks: Block[] = [];
  const text = content.replace(pattern, (raw: string, body: string, closer: string) => {
    blocks.push({ body: body.trim(), raw, unclosed: closer === "" });
    return "";
  });
  return { text: text.trim(), blocks };
}

/** Hermes wraps a result as `{tool_call_id?, name, content}`; Qwen gives it bare. */
function readResponseBody(body: string): TaggedResponse {
  const fields = body.includes("content") ? readObject(body) : undefined;
  if (fields === undefined || !("content" in fields)) return { text: body };
  const { tool_call_id: id, name, content } = fields;
  return { ...(typeof id === "string" && { id }), ...(typeof name === "string" && { name }), text: asText(content) };
}

function readElements(body: string): { name: string; arguments: string } | undefined {
  const qwen = /^<function=([^>\n]+)>(.*)<\/function>$/s.exec(body);
  const glm = /^([\w.-]+)\s*(<arg_key>.*<\/arg_value>)$/s.exec(body);
  const [, name, inner] = qwen ?? glm ?? [];
  if (name === undefined) return undefined;
  const pairs = qwen
    ? inner.matchAll(/<parameter=([^>\n]+)>(.*?)(?:<\/parameter>|$)/gs)
    : inner.matchAll(/<arg_key>([^<]*)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs);
  const fields = Object.fromEntries([...pairs].map(([, key, value]) => [key.trim(), value.trim()]));
  return { name: name.trim(), arguments: JSON.stringify(fields) };
}

function asText(value: Literal | undefined): string {
  return typeof value === "string" ? value : literalText(value);
}
