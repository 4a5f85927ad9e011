import { redact, redactMasked, secretIn } from "./redaction";
import { type Fields, fieldsOf, isFields, isShallow, listOf, parseJson, stringOf } from "./wire";

export type FailureKind =
  /** No connection was made, or it closed before any answer. */
  | "unreachable"
  /** The request will never be taken as it is: a wrong key, path, model or field. */
  | "refused"
  /** Worth asking again a few times. */
  | "busy"
  /** Worth asking again for minutes, with fewer requests at once. */
  | "rate-limited"
  /** No wait will help. */
  | "out-of-quota"
  /** The reply began and did not end. */
  | "broken"
  /** The connection stayed open, and no token came. */
  | "silent"
  | "context-full"
  /** The server fitted the prompt or the reply to its context, and sent no error. */
  | "short-context"
  /** The chat template left the tools out of the prompt, or the server says that it has no place for them. */
  | "dropped-tools"
  // These two are the model's doing.
  /** The server could not parse the call that the model wrote. */
  | "unparsed-call"
  /** The token limit ended the reply inside hidden reasoning. */
  | "token-limit";

export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly status?: number;
  /** The answer as it came, to learn from. It may hold the key, so `presentable` drops it. */
  readonly body?: string;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

/** Groq's and Gemini's codes, which mean this under any status. */
const UNPARSED_CODE = /tool_use_failed|output_parse_failed|MALFORMED_FUNCTION_CALL|tool call validation failed/i;
const UNPARSED_WORDS = anyOf(
  // llama.cpp
  /Failed to parse (input|tool call)|does not match the expected \S+ format/,
  // Ollama
  /error parsing tool call|tool call parsing failed|failed to parse XML|XML syntax error|expected element type/,
  /failed to parse JSON: (invalid character|unexpected end)/,
);
const TOKEN_LIMIT = /max_tokens or model output limit was reached/;
const OUT_OF_QUOTA = /insufficient[_ ](quota|balance|credits)|billing_hard_limit|credit balance is too low|Per-?Day/i;
/** Gemini words its limit for a minute as OpenAI words an empty account, but adds when to come back. */
const QUOTA_WORDS = /^(?!.*(retry|PerMinute|RESOURCE_EXHAUSTED)).*exceeded your current quota/is;
const OVERLOADED = /rate[_ ]limit|overloaded|server busy|loading model/i;
/** llama.cpp says this to all its parallel requests when they don't fit together, though each may fit alone. */
const SHARED_CACHE_FULL = /Context size has been exceeded/;
const CONTEXT_FULL = /exceed_context_size|context_length_exceeded|maximum context length|context (size|window)/i;

const LONGEST_MESSAGE = 600;

const KEY_ADVICE =
  "It got no key: OPENAI_API_KEY goes only to OPENAI_BASE_URL or, without that, to OpenAI and loopback. Name the variable that holds this endpoint's key with --key-env, or in a profile's apiKeyEnv.";

const ADVICE: Readonly<Record<number, string>> = {
  402: "The account may be out of credit.",
  404: "Check the model's name and the base URL, which usually ends in /v1.",
  405: "Check the base URL, which usually ends in /v1.",
};

export function statusFailure(status: number, body: string): Failure {
  // A browser reports a redirect that it did not follow as status 0.
  if (status < 400) {
    return { kind: "refused", status, message: "The endpoint redirects, which is refused. Give its final address." };
  }
  const parsed = parseJson(body);
  // Gemini puts its error in a list.
  const json = listOf(parsed)[0] ?? parsed;
  const said = isFields(json) ? (errorMessage(json) ?? body) : /^\s*</.test(body) ? "" : body.trim();
  if (isFromProxy(json)) return { kind: status === 502 ? "unreachable" : kindOf(status, ""), status, message: said };
  const message = [`HTTP ${status}.`, ADVICE[status], said && `It said: ${said}`].filter(Boolean).join(" ");
  return { kind: kindOf(status, body), status, message, body };
}

/** The error that a frame or a body holds although its status was 200, if it holds one. */
export function frameFailure(frame: unknown, body: string): Failure | undefined {
  if (!isFields(frame)) return { kind: kindOf(undefined, body), message: `The endpoint sent an error: ${body}`, body };
  if (!frame.error && frame.object !== "error" && frame.type !== "error") return undefined;
  const { code = frame.code } = fieldsOf(frame.error);
  const number = typeof code === "object" ? 0 : Number(code);
  const status = number >= 400 && number < 600 ? number : undefined;
  const message = `${isFromProxy(frame) ? "" : "The endpoint sent an error: "}${errorMessage(frame) ?? body}`;
  return { kind: kindOf(status, body), status, message, body };
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function causeOf(error: unknown): string {
  const { cause, message, code } = fieldsOf(error);
  return cause === undefined ? stringOf(message) || stringOf(code) || String(error) : causeOf(cause);
}

export function unreachable(error: unknown): Failure {
  return { kind: "unreachable", message: `The endpoint can't be reached (${causeOf(error)}).` };
}

/** Fit to show and to store. The key goes before the message is shortened, which could otherwise leave half of it. */
export function presentable({ body, ...failure }: Failure, key: string | undefined): Failure {
  const { status, kind } = failure;
  if (status === 401 && key !== undefined) return { ...failure, message: "The endpoint refused the key (HTTP 401)." };
  let message = redact(failure.message, secretIn("error", key));
  // A refusal often quotes the ends of a key. A 403 also says why, such as a region or a model that is barred.
  if (status === 403 && key !== undefined) message = redactMasked(message, key);
  if ((status === 401 || status === 403) && key === undefined && body !== undefined && kind === "refused") {
    return { ...failure, message: `${message.slice(0, LONGEST_MESSAGE)} ${KEY_ADVICE}` };
  }
  return { ...failure, message: message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message };
}

/** Our own proxy's errors are already written for the user. */
function isFromProxy(json: unknown): boolean {
  return fieldsOf(fieldsOf(json).error).type === "squarely_proxy";
}

/** With what OpenRouter's provider said, and what Groq's model wrote, since their own messages tell nothing. */
function errorMessage(json: Fields): string | undefined {
  const { message, metadata, failed_generation: written } = fieldsOf(json.error);
  const { raw } = fieldsOf(metadata);
  const own = [message, json.error, json.message, json.detail].map(stringOf).find(Boolean);
  const upstream = isFields(raw) && isShallow(raw) ? JSON.stringify(raw) : stringOf(raw);
  return own && [own, upstream, stringOf(written)].filter(Boolean).join(" — ");
}

/** Words alone never blame the model: a 4xx that failed to parse is about our request, and a 5xx is no full context. */
function kindOf(status: number | undefined, text: string): FailureKind {
  const isServers = status === undefined || status >= 500;
  if (UNPARSED_CODE.test(text) || (isServers && UNPARSED_WORDS.test(text))) return "unparsed-call";
  if (TOKEN_LIMIT.test(text)) return "token-limit";
  if (status === 402 || OUT_OF_QUOTA.test(text) || QUOTA_WORDS.test(text)) return "out-of-quota";
  if (status === 429 || status === 529 || (isServers && OVERLOADED.test(text))) return "rate-limited";
  if (SHARED_CACHE_FULL.test(text) || status === 408 || (status !== undefined && status >= 500)) return "busy";
  if (CONTEXT_FULL.test(text)) return "context-full";
  return status === undefined ? "broken" : "refused";
}
