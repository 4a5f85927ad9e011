import { sleep } from "./clock";
import { type Connection, wholeBody } from "./connection";
import { quirkShownBy, roomInContext } from "./dialect";
import { type Exchange, type ExchangeOptions, exchange } from "./exchange";
import { type Failure, presentable, statusFailure, unreachable } from "./failure";
import type { ChatRequest, Reply } from "./messages";
import { redactEnded, secretIn } from "./redaction";
import { type WireRequest, wireRequest } from "./request";
import type { Signal } from "./signal";
import { fieldsOf, isFields, listOf, parseJson, stringOf } from "./wire";

export const BUSY_RETRIES = 5;
/** Backing off further won't start a server that is not running. */
const UNREACHABLE_RETRIES = 2;
const RATE_LIMIT_MS = 10 * 60_000;
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 15_000;
const LONGEST_ASKED_WAIT_MS = 120_000;

/** Unless it is a "reply", `reply` is whatever had arrived. `sent` is the last request, in the endpoint's dialect. */
export type Completion = { readonly reply: Reply; readonly sent: Omit<WireRequest, "body"> } & (
  | { readonly kind: "reply" | "aborted" }
  | { readonly kind: "failed"; readonly failure: Failure }
);

export interface Retry {
  /** 1 for the first. */
  readonly number: number;
  readonly waitMilliseconds: number;
  /** What the failed request took. */
  readonly lostMilliseconds: number;
  readonly failure: Failure;
}

export interface CompletionOptions extends ExchangeOptions {
  readonly onRetry?: (retry: Retry) => void;
}

/**
 * One completion. It never rejects. A refusal that shows a quirk of the endpoint is answered in that dialect, and the
 * connection keeps the quirk once the endpoint has taken it.
 */
export async function complete(
  connection: Connection,
  asked: ChatRequest,
  options: CompletionOptions = {},
): Promise<Completion> {
  const { clock, key } = connection;
  const { signal, onProgress, onRetry } = options;
  const redacting: ExchangeOptions = {
    ...options,
    onProgress: onProgress && ((step) => onProgress({ ...step, draft: () => withoutKey(step.draft(), key) })),
  };
  const dialect = new Set(connection.dialect);
  let [request, number, waited] = [asked, 0, 0];
  for (;;) {
    const start = clock.now();
    const sent = wireRequest(request, dialect);
    const result = await exchange(connection, sent, request.maxTokens, redacting);
    const { failure } = result;
    const reply = withoutKey(result.reply, key);
    if (result.closesUnopened) connection.template.opensReasoning = true;
    if (failure === undefined || failure.kind === "unparsed-call" || failure.kind === "token-limit") {
      for (const quirk of dialect) connection.dialect.add(quirk);
    }
    if (failure === undefined) return { kind: "reply", reply, sent };
    if (failure.kind === "token-limit") return { kind: "reply", reply: { ...reply, cutOff: true }, sent };
    if (signal?.aborted) return { kind: "aborted", reply, sent };

    const quirk = quirkShownBy(failure, dialect, sent.fields);
    const room = request === asked ? roomInContext(failure, request) : undefined;
    if (quirk !== undefined) dialect.add(quirk);
    else if (room !== undefined) request = { ...request, maxTokens: room };
    else {
      const shown = presentable(failure, key);
      if (result.hasBegun || !mayRetry(failure, connection.retries, ++number, waited)) {
        return { kind: "failed", reply, sent, failure: shown };
      }
      const waitMilliseconds = waitAfter(result, number, clock.now());
      onRetry?.({ number, waitMilliseconds, lostMilliseconds: clock.now() - start, failure: shown });
      await sleep(clock, waitMilliseconds, signal);
      waited += waitMilliseconds;
    }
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

function mayRetry({ kind }: Failure, retries: number | undefined, number: number, waited: number): boolean {
  if (kind === "rate-limited" && retries === undefined) return waited < RATE_LIMIT_MS;
  if (kind === "rate-limited" || kind === "busy") return number <= (retries ?? BUSY_RETRIES);
  const isCutOff = kind === "unreachable" || kind === "broken";
  return isCutOff && number <= Math.min(retries ?? BUSY_RETRIES, UNREACHABLE_RETRIES);
}

/** `Retry-After` holds seconds or a date. One that is already past must not turn the retries into a flood. */
function waitAfter({ retryAfter }: Exchange, number: number, now: number): number {
  const header = retryAfter ?? "";
  const asked = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_WAIT_MS * 2 ** (number - 1));
  return asked > 0 ? Math.min(LONGEST_ASKED_WAIT_MS, Math.max(asked, FIRST_WAIT_MS)) : backoff;
}

function withoutKey(reply: Reply, key: string | undefined): Reply {
  const secret = secretIn("reply", key);
  if (secret === undefined) return reply;
  const clean = (value: unknown): unknown => {
    if (typeof value === "string") return redactEnded(value, secret);
    if (Array.isArray(value)) return value.map(clean);
    return isFields(value) ? Object.fromEntries(Object.entries(value).map((entry) => entry.map(clean))) : value;
  };
  const cleaned = clean(reply) as Reply;
  // Blocks of reasoning could hold the key in pieces, and their signatures are void once it is taken out.
  return cleaned.reasoning === reply.reasoning ? cleaned : { ...cleaned, echo: undefined };
}
