import { type Connection, type HttpResponse, wholeBody } from "./connection";
import { causeOf, type Failure, statusFailure, unreachable } from "./failure";
import type { Reply } from "./messages";
import { type Decoded, ReplyDecoder } from "./reply-decoder";
import type { WireRequest } from "./request";
import { newController, onAbort, type Signal } from "./signal";
import type { Place } from "./traffic";

/** How long an endpoint may send no token, in milliseconds, before that is its fault. */
export interface Patience {
  readonly firstToken: number;
  readonly nextToken: number;
}

/** A piece of a reply has arrived. */
export interface Progress {
  /** Since the piece before, and 0 for the first: the wait for that is the server's. */
  readonly milliseconds: number;
  readonly pieces: number;
  /** The replies that the server is writing now, this one included. */
  readonly streaming: number;
  readonly draft: () => Reply;
}

export interface ExchangeOptions {
  readonly signal?: Signal;
  /** Without it, only the signal ends a silence. */
  readonly patience?: Patience;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Exchange extends Decoded {
  /** Some of the reply arrived, so asking again would draw a second one. */
  readonly hasBegun: boolean;
  readonly retryAfter?: string | null;
}

/** However busy the server is with other requests, one that waits this long is lost. */
const LONGEST_QUEUE_MS = 30 * 60_000;

const NOTHING: Reply = { text: "", calls: [] };

/** One request and its response, in its turn. It never rejects. */
export async function exchange(
  connection: Connection,
  request: WireRequest,
  maxTokens: number,
  options: ExchangeOptions,
): Promise<Exchange> {
  const place = await connection.traffic.enter(options.signal);
  const watch = new SilenceWatch(connection, options);
  try {
    const result = await receive(connection, request, new ReplyDecoder(maxTokens, request.path), watch, place, options);
    if (result.failure?.kind === "rate-limited" || result.failure?.status === 503) place.turnedAway();
    return result;
  } finally {
    watch.stop();
    place.leave();
  }
}

async function receive(
  { transport, traffic }: Connection,
  { path, body }: WireRequest,
  decoder: ReplyDecoder,
  watch: SilenceWatch,
  place: Place,
  { onProgress }: ExchangeOptions,
): Promise<Exchange> {
  let response: HttpResponse;
  try {
    response = await transport(path, { body, signal: watch.signal });
  } catch (error) {
    return { reply: NOTHING, failure: watch.failure ?? unreachable(error), hasBegun: false };
  }
  const { status, retryAfter } = response;
  if (status < 200 || status >= 300) {
    const failure = statusFailure(status, await wholeBody(response).catch(() => ""));
    return { reply: NOTHING, failure, hasBegun: false, retryAfter };
  }
  let broke: Failure | undefined;
  try {
    for await (const chunk of response.chunks) {
      const before = decoder.pieces;
      decoder.feed(chunk);
      if (decoder.pieces > before) {
        place.hear();
        const [pieces, { streaming }] = [decoder.pieces - before, traffic];
        const milliseconds = watch.hear();
        onProgress?.({ milliseconds, pieces, streaming, draft: () => decoder.draft() });
      }
      if (decoder.isOver || watch.signal.aborted) break;
    }
    broke = watch.failure;
  } catch (error) {
    broke = watch.failure ?? {
      kind: "broken",
      message: `The connection ended before the reply did (${causeOf(error)}).`,
    };
  }
  const decoded = decoder.finish(broke);
  // A whole reply shows only now that the server is at work.
  if (decoded.failure === undefined) place.hear();
  return { ...decoded, hasBegun: decoder.pieces > 0, retryAfter };
}

/** Ends a request to which no token comes. Keep-alives don't count. */
class SilenceWatch {
  failure: Failure | undefined;
  private readonly ending = newController();
  readonly signal = this.ending.signal;
  private readonly start: number;
  private readonly stopListening: () => void;
  private lastToken: number | undefined;
  private cancelAlarm = (): void => {};

  constructor(
    private readonly connection: Connection,
    private readonly options: ExchangeOptions,
  ) {
    this.start = connection.clock.now();
    this.stopListening = onAbort(options.signal, () => this.ending.abort());
    this.check();
  }

  /** Returns the time since the token before. */
  hear(): number {
    const [before, now] = [this.lastToken, this.connection.clock.now()];
    this.lastToken = now;
    if (before === undefined) this.check();
    return now - (before ?? now);
  }

  stop(): void {
    this.cancelAlarm();
    this.stopListening();
  }

  /** The alarm is not moved at each token. It rings, and is set again for what is left. */
  private check(): void {
    const { clock, traffic } = this.connection;
    const { patience } = this.options;
    if (patience === undefined) return;
    const { lastToken, start } = this;
    const due =
      lastToken === undefined
        ? Math.min(Math.max(start, traffic.lastHeard) + patience.firstToken, start + LONGEST_QUEUE_MS)
        : lastToken + patience.nextToken;
    this.cancelAlarm();
    if (clock.now() < due) {
      this.cancelAlarm = clock.after(due - clock.now(), () => this.check());
      return;
    }
    const seconds = Math.round((due - (lastToken ?? start)) / 1000);
    const message =
      lastToken === undefined
        ? `The endpoint sent no token in ${seconds} s.`
        : `The endpoint fell silent in mid-reply, for ${seconds} s.`;
    this.failure = { kind: "silent", message };
    this.ending.abort();
  }
}
