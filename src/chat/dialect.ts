import type { Failure } from "./failure";
import type { ChatRequest } from "./messages";

/** What can go back to a server with an earlier reply. */
export const ECHOED_FIELDS = ["reasoning_content", "reasoning", "reasoning_details", "extra_content"] as const;

/** Leaving one out changes how the model is reached. A refused `temperature` is the user's to settle. */
const DISPENSABLE = [...ECHOED_FIELDS, "stream_options", "stream", "include"] as const;

/** One way in which an endpoint differs from the plainest request. */
export type Quirk =
  | "responses API"
  /** It takes the token limit under the name that was not tried first. */
  | "other limit field"
  | `no ${(typeof DISPENSABLE)[number]}`
  /** It wants the field also on a turn that came without, such as another player's in a fork. */
  | `always ${"reasoning_content" | "extra_content"}`;

/** How to speak to one model at one endpoint. It starts empty, and is learnt from refusals. */
export type Dialect = ReadonlySet<Quirk>;

const DEMANDED = /must be passed|missing|is required|field required/i;
const UNSUPPORTED =
  /unsupported|not supported|unknown|unrecognized|unexpected|not permitted|not allowed|extra_forbidden/i;

/** The quirk that a failure points to, if the dialect lacks it. `sent` names the fields of the request. */
export function quirkShownBy(failure: Failure, dialect: Dialect, sent: readonly string[]): Quirk | undefined {
  // Ollama drops the text of an error in mid-stream, so only a whole reply tells a malformed call from a crash.
  if (failure.kind === "broken" && failure.body?.includes("fp_ollama") && sent.includes("tools")) {
    return sent.includes("stream") ? "no stream" : undefined;
  }
  if (failure.kind !== "refused" || ![400, 404, 422].includes(failure.status ?? 0)) return undefined;
  const text = failure.body ?? "";
  const names = (field: string): boolean => new RegExp(`(\\b|_)${field}\\b`).test(text);
  const limitField = sent.find((field) => field.startsWith("max_")) ?? "max_tokens";
  const demands = DEMANDED.test(text);
  const candidates: (Quirk | false)[] = [
    /\/responses\b|Responses API/i.test(text) && "responses API",
    demands && names("reasoning_content") && "always reasoning_content",
    demands && /thought_?signature/i.test(text) && "always extra_content",
    names(limitField) && (UNSUPPORTED.test(text) || /\binstead\b/.test(text)) && "other limit field",
    // A validator's complaint may quote the whole request, so what it puts in quotes comes before a bare word.
    ...[(field: string) => new RegExp(`['"\`.]${field}\\\\?['"\`](?!\\s*:)`).test(text), names].flatMap((isNamed) =>
      DISPENSABLE.map((field) => sent.includes(field) && isNamed(field) && (`no ${field}` as const)),
    ),
    // A refusal that names nothing may still be of a field that went back.
    ...ECHOED_FIELDS.map((field) => sent.includes(field) && (`no ${field}` as const)),
  ];
  return candidates.find((quirk): quirk is Quirk => quirk !== false && !dialect.has(quirk));
}

/** vLLM refuses a token limit that doesn't fit beside the prompt, where others write until the context is full. */
export function roomInContext({ kind, body = "" }: Failure, { maxTokens }: ChatRequest): number | undefined {
  if (kind !== "context-full") return undefined;
  const context = /maximum context length is (\d+)/.exec(body)?.[1];
  const prompt = /(\d+) (?:in the messages|input tokens)/.exec(body)?.[1];
  const room = Number(context) - Number(prompt);
  return room > 0 && room < maxTokens ? room : undefined;
}
