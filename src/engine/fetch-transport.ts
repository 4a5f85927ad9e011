import type { Transport } from "../chat/connection";

/** The browser's network. Its base URL is a path of our proxy. */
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
    // Cancelling a stream that broke rejects with the error that is already on its way out.
    reader.cancel().catch(() => {});
  }
}
