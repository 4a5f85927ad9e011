/** In the shape of an OpenAI error, so that the chat client reads ours and an endpoint's alike. */
export function proxyError(message: string): object {
  return { error: { message, type: "squarely_proxy" } };
}

export function refusal(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json(proxyError(message), { status, headers });
}
