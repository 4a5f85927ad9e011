import { fieldsOf, isFields, parseJson, stringOf } from "./wire";

export type FailureKind =
  /** No connection was made, or it closed before any answer. */
  | "unreachable"
  /** The request will never be taken as it is: a wrong key, path, model or field. */
  | "refused"
  /** Worth asking again. */
  | "busy"
  /** The reply began and did not end. */
  | "broken"
  | "context-full"
  /** The server could not parse the call that the model wrote. This one alone is the model's mistake. */
  | "unparsed-call";

export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly status?: number;
}

const UNPARSED_CALL = /Failed to parse input|error parsing tool call/i;
/** llama.cpp says this to all its parallel requests when they don't fit together, though each may fit alone. */
const SHARED_CACHE_FULL = /Context size has been exceeded/;
const CONTEXT_FULL = /exceed_context_size|context_length_exceeded|maximum context length|context (size|window)/i;

const ADVICE: Readonly<Record<number, string>> = {
  401: "It wants a key: set OPENAI_API_KEY.",
  402: "The account may be out of credit.",
  404: "Check the model's name and the base URL, which usually ends in /v1.",
  405: "Check the base URL, which usually ends in /v1.",
};

export function statusFailure(status: number, body: string): Failure {
  // A browser reports a redirect that it did not follow as status 0.
  if (status < 400) {
    return { kind: "refused", status, message: "The endpoint redirects, which is refused. Give its final address." };
  }
  const json = parseJson(body);
  const said = isFields(json) ? (errorMessage(json) ?? body) : /^\s*</.test(body) ? "" : body.trim();
  if (isFromProxy(json)) return { kind: status === 502 ? "unreachable" : kindOf(status, body), status, message: said };
  const message = [`HTTP ${status}.`, ADVICE[status], said && `It said: ${said}`].filter(Boolean).join(" ");
  return { kind: kindOf(status, body), status, message };
}

/** The error that a frame or a body holds although its status was 200, if it holds one. */
export function frameFailure(frame: unknown, text: string): Failure | undefined {
  if (!isFields(frame)) return { kind: kindOf(undefined, text), message: `The endpoint sent an error: ${text}` };
  if (!frame.error && frame.object !== "error") return undefined;
  const code = Number(fieldsOf(frame.error).code ?? frame.code);
  const status = code >= 400 && code < 600 ? code : undefined;
  const message = `${isFromProxy(frame) ? "" : "The endpoint sent an error: "}${errorMessage(frame) ?? text}`;
  return { kind: kindOf(status, text), status, message };
}

/** Our own proxy's errors are already written for the user. */
function isFromProxy(json: unknown): boolean {
  return fieldsOf(fieldsOf(json).error).type === "squarely_proxy";
}

function errorMessage(json: Readonly<Record<string, unknown>>): string | undefined {
  return [fieldsOf(json.error).message, json.error, json.message, json.detail].map(stringOf).find(Boolean);
}

/** Words alone never blame the model: a 4xx that failed to parse is about our request, and a 5xx is no full context. */
function kindOf(status: number | undefined, text: string): FailureKind {
  if ((status === undefined || status >= 500) && UNPARSED_CALL.test(text)) return "unparsed-call";
  if (status !== undefined && (status === 408 || status === 429 || status >= 500)) return "busy";
  if (SHARED_CACHE_FULL.test(text)) return "busy";
  if (CONTEXT_FULL.test(text)) return "context-full";
  return status === undefined ? "broken" : "refused";
}
