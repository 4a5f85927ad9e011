import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { checkEndpoint } from "../chat/endpoint";
import { redact, secretIn } from "../chat/redaction";
import { type CompletionPath, extraFields } from "../chat/request";
import { parseJson } from "../chat/wire";
import { readCompletionRequest } from "./completion-request";
import { httpsProxyFor } from "./https-proxy";
import type { Limits } from "./limits";
import type { Profile, Suggestions } from "./profiles";
import { refusal } from "./refusal";
import { Relay } from "./relay";

/** Viewers are held to each profile's own model, and share a total number of replies. */
export type Audience = { readonly role: "owner" } | { readonly role: "viewer"; readonly replies: number };

/** All that a browser learns of a profile. */
export interface ProfileView {
  readonly name: string;
  /** Null for a viewer. */
  readonly baseUrl: string | null;
  readonly hasKey: boolean;
  readonly fromForm: boolean;
  readonly suggests: Suggestions;
}

export interface ProxyView {
  readonly role: Audience["role"];
  readonly profiles: readonly ProfileView[];
  readonly outputTokens: number;
}

const form = z.strictObject({ baseUrl: z.string() });

/** No configured profile's name can start with this. */
const FORM_MARK = "~";

/** The routes under /api/profiles. */
export function proxyRoutes(configured: readonly Profile[], audience: Audience, limits: Limits): Hono {
  const profiles = new Map(configured.map((profile) => [profile.name, profile]));
  const relay = new Relay(limits);
  const isOwner = audience.role === "owner";
  let repliesLeft = isOwner ? Infinity : audience.replies;

  const viewOf = ({ name, baseUrl, key, suggests }: Profile): ProfileView => ({
    name,
    baseUrl: isOwner ? redact(baseUrl, secretIn("reply", key)) : null,
    hasKey: key !== undefined,
    fromForm: name.startsWith(FORM_MARK),
    suggests,
  });

  /** The form only ever makes a profile without a key, so no key can follow a URL that a browser chose. */
  async function addFromForm(context: Context): Promise<Response> {
    if (!isOwner) return refusal(403, "Only the person who started Squarely can add an endpoint.");
    const fields = form.safeParse(parseJson(await context.req.text()));
    if (!fields.success) return refusal(400, "The form takes a base URL and nothing else.");
    const endpoint = checkEndpoint(fields.data.baseUrl, { hasKey: false });
    if (!endpoint.ok) return refusal(400, endpoint.message);
    const { baseUrl } = endpoint;
    const name = FORM_MARK + Buffer.from(baseUrl).toString("base64url");
    const profile = { name, baseUrl, httpsProxy: httpsProxyFor(baseUrl, process.env), suggests: {} };
    profiles.set(profile.name, profile);
    return context.json(viewOf(profile));
  }

  function withProfile(
    context: Context,
    send: (profile: Profile) => Response | Promise<Response>,
  ): ReturnType<typeof send> {
    const profile = profiles.get(context.req.param("name") ?? "");
    if (profile === undefined) return refusal(404, "The server has no such endpoint. It may have been restarted.");
    if (relay.isFull)
      return refusal(429, `The proxy relays ${limits.concurrency} requests at once.`, { "Retry-After": "1" });
    return send(profile);
  }

  function complete(
    profile: Profile,
    path: CompletionPath,
    text: string,
    signal: AbortSignal,
  ): Response | Promise<Response> {
    const request = readCompletionRequest(path, text);
    if (typeof request === "string") return refusal(400, `This is no completion request. ${request}`);
    // Lowering the limit quietly would make the episode's recorded settings untrue.
    if (request.maxTokens === 0 || request.maxTokens > limits.outputTokens) {
      return refusal(400, `The proxy needs a token limit of at most ${limits.outputTokens} for each reply.`);
    }
    if (!isOwner && request.model !== profile.suggests.model)
      return refusal(403, "Viewers play only the shared model.");
    if (repliesLeft === 0) return refusal(402, "The viewers' budget of replies is spent.");
    repliesLeft--;
    // Extra fields come from the profile, never from the page.
    const body = JSON.stringify({ ...extraFields(profile.suggests.extraBody, path), ...request.fields });
    return relay.send(profile, { path, body, isStreamed: request.fields.stream === true, signal });
  }

  const completeAt =
    (path: CompletionPath) =>
    async (context: Context): Promise<Response> => {
      // Nothing is awaited between the checks and the send, so parallel requests can't share one free place.
      const text = await context.req.text();
      return withProfile(context, (profile) => complete(profile, path, text, context.req.raw.signal));
    };

  const tooLarge = (): Response => refusal(413, `The proxy takes requests of up to ${limits.requestBytes} bytes.`);
  return new Hono()
    .use(bodyLimit({ maxSize: limits.requestBytes, onError: tooLarge }))
    .get("/", (context) => {
      const view = {
        role: audience.role,
        profiles: [...profiles.values()].map(viewOf),
        outputTokens: limits.outputTokens,
      };
      return context.json(view satisfies ProxyView);
    })
    .post("/", addFromForm)
    .delete("/:name", (context) => {
      const name = context.req.param("name");
      if (!name.startsWith(FORM_MARK)) return refusal(403, "Only an endpoint from the form can be removed here.");
      profiles.delete(name);
      return context.body(null, 204);
    })
    .get("/:name/models", (context) =>
      withProfile(context, (profile) =>
        isOwner
          ? relay.send(profile, { path: "/models", signal: context.req.raw.signal })
          : context.json({ data: [{ id: profile.suggests.model }] }),
      ),
    )
    .post("/:name/chat/completions", completeAt("/chat/completions"))
    .post("/:name/responses", completeAt("/responses"));
}
