import { type HttpResponse, wholeBody } from "../chat/connection";
import type { ApiPath } from "../chat/endpoint";
import { eventReader, isWholeBody } from "../chat/event-stream";
import { presentable, statusFailure } from "../chat/failure";
import { redact, secretIn } from "../chat/redaction";
import { onAbort } from "../chat/signal";
import { fieldsOf, stringOf } from "../chat/wire";
import { EventRedactor } from "./event-redactor";
import { httpTransport, TunnelRefused } from "./http-transport";
import type { Limits } from "./limits";
import type { Profile } from "./profiles";
import { proxyError, refusal } from "./refusal";

export interface Relayed {
  readonly path: ApiPath;
  readonly body?: string;
  readonly isStreamed?: boolean;
  /** Aborts when the client leaves. */
  readonly signal: AbortSignal;
}

/** Passes requests upstream, within the limits. No header crosses in either direction but those named here. */
export class Relay {
  private inFlight = 0;

  constructor(private readonly limits: Limits) {}

  get isFull(): boolean {
    return this.inFlight >= this.limits.concurrency;
  }

  async send({ baseUrl, key, httpsProxy }: Profile, { path, body, isStreamed, signal }: Relayed): Promise<Response> {
    const ending = this.begin(signal);
    let upstream: HttpResponse;
    try {
      upstream = await httpTransport(baseUrl, key, httpsProxy)(path, { body, signal: ending.signal });
    } catch (error) {
      const cause = causeOf(ending.signal.reason ?? error);
      ending.abort();
      return refusal(502, `The endpoint can't be reached (${cause}).`);
    }

    const { status, retryAfter, chunks } = upstream;
    const refused = await refusalFor(upstream, key);
    if (refused !== undefined) {
      ending.abort();
      return refused;
    }
    const secret = secretIn(status === 200 ? "reply" : "error", key);
    return new Response(byteStream(this.cleaned(chunks, secret, status === 200, ending), ending), {
      status,
      headers: {
        "Content-Type": isStreamed && status === 200 ? "text/event-stream" : "application/json",
        ...(retryAfter !== null && { "Retry-After": redact(retryAfter, secret) }),
      },
    });
  }

  /** Every way for a request to end goes through the returned controller, which frees its place. */
  private begin(signal: AbortSignal): AbortController {
    const { seconds } = this.limits;
    const ending = new AbortController();
    const timer = setTimeout(() => ending.abort(new PastLimit(`${seconds} s`)), seconds * 1000);
    this.inFlight++;
    onAbort(ending.signal, () => {
      this.inFlight--;
      clearTimeout(timer);
    });
    onAbort(signal, () => ending.abort());
    return ending;
  }

  /** Only whole events or a whole body go on, so a key can't slip through in two halves. */
  private async *cleaned(
    chunks: HttpResponse["chunks"],
    secret: string | undefined,
    mayStream: boolean,
    ending: AbortController,
  ): AsyncGenerator<string> {
    const { replyCharacters } = this.limits;
    const redactor = new EventRedactor(secret);
    let [whole, ready, size] = ["", "", 0];
    let isStream = mayStream ? undefined : false;
    const feed = eventReader((data) => {
      ready += eventsText(redactor.push(data));
    });
    try {
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > replyCharacters) throw new PastLimit(`${replyCharacters} characters`);
        if (chunk.trim() !== "") isStream ??= !isWholeBody(chunk);
        if (isStream) feed(chunk);
        else whole += chunk;
        if (ready !== "") yield ready;
        ready = "";
      }
      feed("\n\n");
      // A whole body may hold its text in parts, which the client joins.
      yield isStream ? ready + eventsText(redactor.end()) : [...redactor.push(whole), ...redactor.end()].join("");
    } catch (error) {
      const broke = proxyError(`The connection broke in mid-reply (${causeOf(ending.signal.reason ?? error)}).`);
      yield ready + eventsText([...redactor.end(), JSON.stringify(broke)]);
    } finally {
      ending.abort();
    }
  }
}

function eventsText(events: readonly string[]): string {
  return events.map((data) => `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`).join("");
}

class PastLimit extends Error {
  constructor(limit: string) {
    super(`past the proxy's limit of ${limit}`);
  }
}

async function refusalFor(upstream: HttpResponse, key: string | undefined): Promise<Response | undefined> {
  const { status } = upstream;
  if (status >= 300 && status < 400) {
    return refusal(421, "The endpoint redirects, which is refused. Give its final address.");
  }
  if (status !== 200 && (status < 400 || status > 599)) return refusal(502, `The endpoint answered HTTP ${status}.`);
  if (status !== 401 && status !== 403) return undefined;
  // These often quote the key's ends. Our own 401 means the launch token, so both go on as 403.
  const body = await wholeBody(upstream).catch(() => "");
  return refusal(403, presentable(statusFailure(status, body), key).message);
}

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "no server is running at its address",
  ECONNRESET: "the endpoint closed it",
  ENOTFOUND: "its host name is unknown",
};

/** Read off a code such as ETIMEDOUT, never the message, which may name an address that a viewer is not to learn. */
function causeOf(error: unknown): string {
  if (error instanceof PastLimit || error instanceof TunnelRefused) return error.message;
  const code = stringOf(fieldsOf(error).code);
  return CAUSES[code] ?? (code || "no connection");
}

function byteStream(text: AsyncGenerator<string>, ending: AbortController): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      const next = await text.next();
      if (next.done) controller.close();
      else controller.enqueue(encoder.encode(next.value));
    },
    cancel: () => ending.abort(),
  });
}
