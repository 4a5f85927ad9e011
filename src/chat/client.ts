import { type Clock, sleep } from "./clock";
import { redact, secretIn } from "./endpoint";
import { type Failure, statusFailure } from "./failure";
import { type ChatRequest, type Reply, requestBody } from "./messages";
import { ReplyDecoder } from "./reply-decoder";
import type { Signal } from "./signal";
import { fieldsOf, listOf, parseJson, stringOf } from "./wire";

export interface HttpResponse {
  readonly status: number;
  readonly retryAfter: string | null;
  /** Throws when the connection breaks. Leaving the loop early closes it. */
  readonly chunks: AsyncIterable<string>;
}

/** The network: a POST when there is a body, else a GET. It rejects when no response comes, and follows no redirect. */
export type Transport = (
  path: "/chat/completions" | "/models",
  request: { readonly body?: string; readonly signal?: Signal },
) => Promise<HttpResponse>;

export interface Connection {
  readonly transport: Transport;
  readonly clock: Clock;
  /** The key that the transport sends, known here only to keep it out of everything that comes back. */
  readonly key?: string;
  readonly retries?: number;
}

export const DEFAULT_RETRIES = 5;
/** Backing off further won't start a server that is not running. */
const UNREACHABLE_RETRIES = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const LONGEST_MESSAGE = 600;
const LONGEST_PLAIN_BODY = 2 ** 23;

export type Completion =
  | { readonly kind: "reply"; readonly reply: Reply }
  /** In these two, `reply` is whatever had arrived. */
  | { readonly kind: "failed"; readonly reply: Reply; readonly failure: Failure }
  | { readonly kind: "aborted"; readonly reply: Reply; readonly hadResponse: boolean };

export interface Retry {
  /** 1 for the first. */
  readonly number: number;
  readonly waitMilliseconds: number;
  /** What the failed request took. */
  readonly lostMilliseconds: number;
  readonly failure: Failure;
}

export interface CompletionOptions {
  readonly signal?: Signal;
  /** Gets the whole reply so far, each time that it grows. */
  readonly onDraft?: (draft: Reply) => void;
  /** Wraps each wait for a retry, so that the caller can show it and keep it off a clock. */
  readonly whileWaiting?: (wait: Promise<void>, retry: Retry) => Promise<void>;
}

interface Attempt {
  readonly reply: Reply;
  readonly failure?: Failure;
  readonly hasBegun: boolean;
  readonly response?: HttpResponse;
}

const NOTHING: Reply = { text: "", calls: [] };

/** One chat completion. It never rejects, and asks again only while none of a reply has arrived. */
export async function complete(
  connection: Connection,
  request: ChatRequest,
  options: CompletionOptions = {},
): Promise<Completion> {
  const { clock, key, retries = DEFAULT_RETRIES } = connection;
  const { signal, whileWaiting = (wait) => wait } = options;
  for (let number = 1; ; number++) {
    const start = clock.now();
    const attempt = await attemptOnce(connection, request, options);
    const reply = withoutKey(attempt.reply, key);
    if (attempt.failure === undefined) return { kind: "reply", reply };
    if (signal?.aborted) return { kind: "aborted", reply, hadResponse: isAccepted(attempt.response) };

    const failure = presentable(attempt.failure, key);
    if (attempt.hasBegun || number > retriesFor(failure, retries)) return { kind: "failed", reply, failure };
    const asked = retryAfterMilliseconds(attempt.response?.retryAfter ?? "", clock.now());
    const waitMilliseconds = Math.min(LONGEST_WAIT_MS, asked ?? FIRST_WAIT_MS * 2 ** (number - 1));
    const retry = { number, waitMilliseconds, lostMilliseconds: clock.now() - start, failure };
    await whileWaiting(sleep(clock, waitMilliseconds, signal), retry);
  }
}

export async function listModels(
  { transport, key }: Connection,
  signal?: Signal,
): Promise<{ ok: true; models: string[] } | { ok: false; failure: Failure }> {
  try {
    const response = await transport("/models", { signal });
    const body = await wholeBody(response);
    if (response.status !== 200) return { ok: false, failure: presentable(statusFailure(response.status, body), key) };
    const json = parseJson(body);
    const models = listOf(fieldsOf(json).data ?? json).map((entry) => stringOf(fieldsOf(entry).id));
    return { ok: true, models: models.filter((name) => name !== "") };
  } catch (error) {
    return { ok: false, failure: presentable(unreachable(error), key) };
  }
}

async function attemptOnce(
  { transport, key }: Connection,
  request: ChatRequest,
  { signal, onDraft }: CompletionOptions,
): Promise<Attempt> {
  let response: HttpResponse;
  try {
    response = await transport("/chat/completions", { body: requestBody(request), signal });
  } catch (error) {
    return { reply: NOTHING, failure: unreachable(error), hasBegun: false };
  }
  if (!isAccepted(response)) {
    const body = await wholeBody(response).catch(() => "");
    return { reply: NOTHING, failure: statusFailure(response.status, body), hasBegun: false, response };
  }
  const decoder = new ReplyDecoder(request.maxTokens);
  let broke: string | undefined;
  try {
    for await (const chunk of response.chunks) {
      decoder.feed(chunk);
      if (decoder.hasBegun) onDraft?.(withoutKey(decoder.draft(), key));
      if (decoder.isOver) break;
    }
  } catch (error) {
    broke = causeOf(error);
  }
  return { ...decoder.finish(broke), hasBegun: decoder.hasBegun, response };
}

function isAccepted(response: HttpResponse | undefined): boolean {
  return response !== undefined && response.status >= 200 && response.status < 300;
}

async function wholeBody({ chunks }: HttpResponse): Promise<string> {
  let body = "";
  for await (const chunk of chunks) {
    body += chunk;
    if (body.length > LONGEST_PLAIN_BODY) break;
  }
  return body;
}

function retriesFor({ kind }: Failure, retries: number): number {
  if (kind === "busy") return retries;
  return kind === "unreachable" || kind === "broken" ? Math.min(retries, UNREACHABLE_RETRIES) : 0;
}

/** The header holds seconds or a date. */
function retryAfterMilliseconds(header: string, now: number): number | undefined {
  const milliseconds = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds);
}

function unreachable(error: unknown): Failure {
  return { kind: "unreachable", message: `The endpoint can't be reached (${causeOf(error)}).` };
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function causeOf(error: unknown): string {
  const { cause, message, code } = fieldsOf(error);
  return cause === undefined ? stringOf(message) || stringOf(code) || String(error) : causeOf(cause);
}

/** The key goes before the message is shortened, which could otherwise leave half of it. */
function presentable(failure: Failure, key: string | undefined): Failure {
  // A refusal of a key often quotes its first and last characters, which no redaction would recognise.
  if (key !== undefined && (failure.status === 401 || failure.status === 403)) {
    return { ...failure, message: `The endpoint refused the key (HTTP ${failure.status}).` };
  }
  const message = redact(failure.message, secretIn("error", key));
  return { ...failure, message: message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message };
}

function withoutKey(reply: Reply, key: string | undefined): Reply {
  if (secretIn("reply", key) === undefined) return reply;
  const cleaned = JSON.stringify(reply, (_, value: unknown) =>
    typeof value === "string" ? redact(value, key) : value,
  );
  return JSON.parse(cleaned) as Reply;
}
