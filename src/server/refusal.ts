/** In the shape of an OpenAI error, so that the chat client reads ours and an endpoint's alike. */
export function refusal(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json({ error: { message, type: "squarely_proxy" } }, { status, headers });
}
