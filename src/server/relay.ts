import { isPlaceholderKey, redact } from "../chat/endpoint";
import { onAbort } from "../chat/signal";
import { fieldsOf, stringOf } from "../chat/wire";
import type { Limits } from "./limits";
import { patientFetch } from "./patient-fetch";
import type { Profile } from "./profiles";
import { proxyError, refusal } from "./refusal";

export interface Relayed {
  readonly path: "/chat/completions" | "/models";
  readonly body?: string;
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

  async send({ baseUrl, key }: Profile, { path, body, signal }: Relayed): Promise<Response> {
    const ending = this.begin(signal);
    let upstream: Response;
    try {
      upstream = await patientFetch(baseUrl + path, {
        method: body === undefined ? "GET" : "POST",
        headers: {
          ...(body !== undefined && { "Content-Type": "application/json" }),
          ...(key !== undefined && { Authorization: `Bearer ${key}` }),
        },
        body,
        redirect: "manual",
        signal: ending.signal,
      });
    } catch (error) {
      ending.abort();
      return refusal(502, `The endpoint can't be reached (${causeOf(error)}).`);
    }

    const refused = refusalFor(upstream.status, key);
    if (refused !== undefined || upstream.body === null) {
      ending.abort();
      return refused ?? refusal(502, `The endpoint answered HTTP ${upstream.status}, with nothing in it.`);
    }
    // Taking a stand-in such as "EMPTY" out of a reply would change the reply, and taking out "x" garbles any text.
    const secret = key === undefined || (upstream.ok ? isPlaceholderKey(key) : key.length < 4) ? undefined : key;
    const isStream = upstream.headers.get("content-type")?.startsWith("text/event-stream") === true;
    const retryAfter = upstream.headers.get("retry-after");
    return new Response(byteStream(this.lines(upstream.body, secret, ending), ending), {
      status: upstream.status,
      headers: {
        "Content-Type": isStream ? "text/event-stream" : "application/json",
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
    body: NonNullable<Response["body"]>,
    secret: string | undefined,
    ending: AbortController,
  ): AsyncGenerator<string> {
    const { replyCharacters } = this.limits;
    let [held, size] = ["", 0];
    try {
      for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
        size += chunk.length;
        if (size > replyCharacters) throw new PastLimit(`${replyCharacters} characters`);
        const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
        if (end > 0) yield redact(held + chunk.slice(0, end), secret);
        held = end > 0 ? chunk.slice(end) : held + chunk;
      }
      yield redact(held, secret);
    } catch (error) {
      yield `\ndata: ${JSON.stringify(proxyError(`The connection broke in mid-reply (${causeOf(error)}).`))}\n\n`;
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
  // These replies often quote the key's first and last characters, which no redaction would recognise.
  if (status !== 401 && status !== 403) return undefined;
  if (key !== undefined) return refusal(403, `The endpoint refused the key (HTTP ${status}).`);
  return refusal(403, `The endpoint wants a key (HTTP ${status}). Set OPENAI_API_KEY, and name it with --base-url.`);
}

/** A code such as ECONNREFUSED, never the message, which may name an address that a viewer is not to learn. */
function causeOf(error: unknown): string {
  if (error instanceof PastLimit) return error.message;
  const code = stringOf(fieldsOf(fieldsOf(error).cause).code);
  return code === "UND_ERR_SOCKET" ? "the endpoint closed it" : code || "no connection";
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
