// An OpenAI-compatible endpoint on loopback that sends exactly what a test scripts.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const DONE = "[DONE]";

/** Among frames: breaks the connection there. */
export const DROP = Symbol("drop");

/** Among frames: sends nothing further, until the client leaves. */
export const HANG = Symbol("hang");

export const delta = (fields) => ({ choices: [{ index: 0, delta: fields, finish_reason: null }] });

export const finish = (reason = "stop", usage = undefined) => ({
  choices: [{ index: 0, delta: {}, finish_reason: reason }],
  usage,
});

export const callDelta = ({ index, id, name, arguments: given }) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: given } }] });

/** The frames of a whole reply. */
export const says = (content) => [delta({ content }), finish(), DONE];

/** The frames of a reply with one call for each `[name, arguments]`. A string of arguments is sent as it is. */
export const calls = (...list) => [
  ...list.map(([name, given], index) =>
    callDelta({ index, id: `id${index}`, name, arguments: typeof given === "string" ? given : JSON.stringify(given) }),
  ),
  finish("tool_calls"),
  DONE,
];

export const terminal = (certificate, success = true) =>
  `<<<${JSON.stringify({ success, is_sos: true, attempts_used: 1, SOSPolynomial: certificate, reason: "scripted" })}>>>`;

/**
 * `script` is a list with one answer for each chat request, or a function from the request to its answer.
 * An answer is `{ status, headers, body }`, or a list of frames. A frame is an object or a string to send as an event,
 * a Buffer to send as it is, a promise to wait for, a function to call and wait for, DROP or HANG.
 *
 * `requests` holds each chat request as `{ url, headers, body, closed }`, where `closed` resolves when its response ends.
 */
export async function startEndpoint(script, { models = ["scripted"], keepRequests = true } = {}) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.url === "/v1/models") return send(response, { body: { data: models.map((id) => ({ id })) } });
    if (!/\/(v1|openai.*)\/(chat\/completions|responses)(\?|$)/.test(incoming.url))
      return send(response, { status: 404, body: { detail: "Not Found" } });
    const closed = new Promise((resolve) => response.on("close", resolve));
    const received = await text(incoming).catch(() => undefined);
    if (received === undefined) return;
    const request = { url: incoming.url, headers: incoming.headers, body: JSON.parse(received), closed };
    if (keepRequests) requests.push(request);
    const answer = Array.isArray(script) ? script[requests.length - 1] : await script(request);
    if (Array.isArray(answer)) await stream(response, answer);
    else send(response, answer ?? { status: 400, body: { error: { message: "The script has no more answers." } } });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function send(response, { status = 200, headers = {}, body = "" }) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function stream(response, frames) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const frame of frames) {
    if (frame === HANG) return response.write(": waiting\n\n");
    // Ending the socket, unlike destroying it, delivers what was written first.
    if (frame === DROP) return response.write(": dying\n\n", () => response.socket?.end());
    if (response.destroyed) return;
    if (frame instanceof Promise) await frame;
    else if (typeof frame === "function") await frame();
    else if (Buffer.isBuffer(frame)) response.write(frame);
    else response.write(`data: ${typeof frame === "string" ? frame : JSON.stringify(frame)}\n\n`);
  }
  response.end();
}
