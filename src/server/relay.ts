import type { HttpResponse } from "../chat/client";
import { redact, secretIn } from "../chat/endpoint";
import { onAbort } from "../chat/signal";
import { fieldsOf, stringOf } from "../chat/wire";
import { EventRedactor } from "./event-redactor";
import { httpTransport } from "./http-transport";
import type { Limits } from "./limits";
import type { Profile } from "./profiles";
import { proxyError, refusal } from "./refusal";

export interface Relayed {
  readonly path: "/chat/completions" | "/models";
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

  async send({ baseUrl, key }: Profile, { path, body, isStreamed, signal }: Relayed): Promise<Response> {
    const ending = this.begin(signal);
    let upstream: HttpResponse;
    try {
      upstream = await httpTransport(baseUrl, key)(path, { body, signal: ending.signal });
    } catch (error) {
      const cause = causeOf(ending.signal.reason ?? error);
      ending.abort();
      return refusal(502, `The endpoint can't be reached (${cause}).`);
    }

    const { status, retryAfter, chunks } = upstream;
    const refused = refusalFor(status, key);
    if (refused !== undefined) {
      ending.abort();
      return refused;
    }
    const secret = secretIn(status === 200 ? "reply" : "error", key);
    return new Response(byteStream(this.lines(chunks, secret, ending), ending), {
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

  /** Only whole lines go on, so a key can't slip through in two halves, and a last word of ours starts cleanly. */
  private async *lines(
    chunks: HttpResponse["chunks"],
    secret: string | undefined,
    ending: AbortController,
  ): AsyncGenerator<string> {
    const { replyCharacters } = this.limits;
    const redactor = new EventRedactor(secret);
    let [held, size] = ["", 0];
    try {
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > replyCharacters) throw new PastLimit(`${replyCharacters} characters`);
        const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
        const ready = end > 0 ? redactor.push(held + chunk.slice(0, end)) : "";
        if (ready !== "") yield ready;
        held = end > 0 ? chunk.slice(end) : held + chunk;
      }
      yield redactor.push(held) + redactor.end();
    } catch (error) {
      yield `${redactor.end()}\ndata: ${JSON.stringify(proxyError(`The connection broke in mid-reply (${causeOf(ending.signal.reason ?? error)}).`))}\n\n`;
    } finally {
      ending.abort();
    }
  }
}

class PastLimit extends Error {
  constructor(limit: string) {
    super(`past the proxy's limit of ${limit}`);
  }
}

function refusalFor(status: number, key: string | undefined): Response | undefined {
  if (status >= 300 && status < 400) {
    return refusal(421, "The endpoint redirects, which is refused. Give its final address.");
  }
  if (status !== 200 && (status < 400 || status > 599)) return refusal(502, `The endpoint answered HTTP ${status}.`);
  // These replies often quote the key's first and last characters, which no redaction would recognise.
  if (status !== 401 && status !== 403) return undefined;
  if (key !== undefined) return refusal(403, `The endpoint refused the key (HTTP ${status}).`);
  return refusal(403, `The endpoint wants a key (HTTP ${status}). Set OPENAI_API_KEY, and name it with --base-url.`);
}

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "no server is running at its address",
  ECONNRESET: "the endpoint closed it",
  ENOTFOUND: "its host name is unknown",
};

/** Read off a code such as ETIMEDOUT, never the message, which may name an address that a viewer is not to learn. */
function causeOf(error: unknown): string {
  if (error instanceof PastLimit) return error.message;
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
