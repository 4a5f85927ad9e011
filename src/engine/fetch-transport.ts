import type { Transport } from "../chat/client";

const LINGER_MS = 250;

/** The network for browser and Node alike. Requires a base URL that passed `checkEndpoint`, or a path of our proxy. */
export function fetchTransport(baseUrl: string, headers: Readonly<Record<string, string>> = {}): Transport {
  return async (path, { body, signal }) => {
    const response = await fetch(baseUrl + path, {
      method: body === undefined ? "GET" : "POST",
      headers: body === undefined ? headers : { ...headers, "content-type": "application/json" },
      body,
      signal,
      // Following one would hand the prompt, and perhaps the key, to whatever address it names.
      redirect: "manual",
    });
    return { status: response.status, retryAfter: response.headers.get("retry-after"), chunks: textOf(response) };
  };
}

async function* textOf(response: Response): AsyncGenerator<string> {
  if (response.body === null) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield decoder.decode(next.value, { stream: true });
    }
  } finally {
    // A stream that broke rejects again, with the error that is already on its way out.
    letGo(reader).catch(() => {});
  }
}

/** The body's end usually follows [DONE] at once, and cancelling before it would cost a new connection for each turn. */
async function letGo(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  const cancel = (): void => void reader.cancel().catch(() => {});
  const timer = setTimeout(cancel, LINGER_MS);
  const { done } = await reader.read().finally(() => clearTimeout(timer));
  if (!done) cancel();
}
