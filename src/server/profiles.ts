import { readFile } from "node:fs/promises";
import { z } from "zod";
import { checkEndpoint, isLoopback } from "../chat/endpoint";
import { type ExtraBody, TOKEN_LIMIT_FIELDS } from "../chat/messages";
import { redact, secretIn } from "../chat/redaction";
import { isFields, isShallow, parseJson } from "../chat/wire";
import { type Environment, httpsProxyFor } from "./https-proxy";

/** The harness sets these, and the record of an episode would be untrue without them. */
const OWN_FIELDS = /^(model|messages|input|tools|n|store|stream|stream_options|max_(completion_|output_)?tokens)$/;

/** A field, at any depth, that carries a secret. Gateways take another provider's key so. */
const CREDENTIAL =
  /"[\w-]*(api[_-]?key|(secret|access)[_-]?key|(access|auth|api|session)[_-]?token|secret|password|authorization)":/i;

const extraBody = z
  .custom<ExtraBody>((value) => isFields(value) && isShallow(value), {
    error: 'expected a JSON object, such as {"reasoning_effort": "low"}',
    abort: true,
  })
  .refine((fields) => !Object.keys(fields).some((name) => OWN_FIELDS.test(name)), {
    error: "the model, the messages, the tools, streaming, storing and the token limit are not extra fields",
  });

const variableName = z
  .string()
  .regex(/^[A-Z_][A-Z0-9_]*$/, "expected the name of an environment variable, not the key itself");

/** What a profile suggests to the Live screen, where each but `extraBody` can be changed. */
const suggestions = z.strictObject({
  model: z.string().optional(),
  tools: z.enum(["native", "text"]).optional(),
  maxTokens: z.int().positive().optional(),
  tokenLimitField: z.enum(TOKEN_LIMIT_FIELDS).optional(),
  stream: z.boolean().optional(),
  temperature: z.number().nonnegative().optional(),
  topP: z.number().min(0).max(1).optional(),
  extraBody: extraBody.optional(),
});

export type Suggestions = z.infer<typeof suggestions>;

/** A URL and its key are joined here, at launch, and nothing changes either afterwards. */
export interface Profile {
  readonly name: string;
  readonly baseUrl: string;
  readonly key?: string;
  readonly httpsProxy?: string;
  readonly suggests: Suggestions;
}

export interface ProfileOptions {
  readonly baseUrl?: string;
  readonly model?: string;
  /** The variable that holds the key of `baseUrl`. */
  readonly keyEnv?: string;
  /** JSON, laid over each profile's own. */
  readonly extraBody?: string;
  readonly profiles?: string;
  /** The only one of the file that will be used, so that the others need no key. */
  readonly profile?: string;
  readonly allowHttpKey?: boolean;
}

/** Bad configuration. Its message never repeats a value, which might be a key in the wrong place. */
export class ProfileError extends Error {}

export const DEFAULT_PROFILE = "default";

const OPENAI = "https://api.openai.com/v1";

const profilesFile = z.strictObject({
  version: z.literal(1).optional(),
  profiles: z.record(
    z.string().regex(/^\w[\w.-]*$/),
    suggestions.extend({
      baseUrl: z.string(),
      apiKeyEnv: variableName.optional(),
      apiKey: z.never("keep the key in an environment variable, and name that in apiKeyEnv").optional(),
    }),
    { error: ({ code }) => (code === "invalid_key" ? "a name takes letters, digits, _ . and -" : undefined) },
  ),
});

/** The profile of the flags and the environment, if they name one, then those of the file. */
export async function loadProfiles(options: ProfileOptions, environment: Environment): Promise<Profile[]> {
  const path = options.profiles ?? (environment.SQUARELY_PROFILES || undefined);
  const named = path === undefined ? [] : await readProfiles(path, options, environment);
  const launched = launchProfile(options, environment);
  if (launched === undefined) return named;
  return [launched, ...named.filter(({ name }) => name !== launched.name)];
}

function launchProfile(options: ProfileOptions, environment: Environment): Profile | undefined {
  const { keyEnv, model } = options;
  const meansOpenAi = model !== undefined && keyEnv === undefined && environment.OPENAI_API_KEY;
  const baseUrl = options.baseUrl ?? (environment.OPENAI_BASE_URL || (meansOpenAi ? OPENAI : undefined));
  if (baseUrl === undefined) {
    if (model === undefined && keyEnv === undefined) return undefined;
    throw new ProfileError(`${keyEnv === undefined ? "--model" : "--key-env"} needs an endpoint: add --base-url.`);
  }
  if (keyEnv !== undefined && !environment[keyEnv]) {
    throw new ProfileError("--key-env takes the name of an environment variable that is set, not the key itself.");
  }
  const variable = keyEnv ?? (ownsOpenAiKey(baseUrl, environment) ? "OPENAI_API_KEY" : undefined);
  const key = variable === undefined ? undefined : environment[variable];
  return checked({ name: DEFAULT_PROFILE, baseUrl, key, suggests: { model } }, options, environment, "");
}

/** With OPENAI_BASE_URL set, the key is that server's alone, and may be none of OpenAI's. */
function ownsOpenAiKey(baseUrl: string, { OPENAI_BASE_URL: home }: Environment): boolean {
  const url = URL.parse(baseUrl);
  if (url === null) return false;
  if (home) return URL.parse(home)?.origin === url.origin;
  return isLoopback(url.hostname) || /^https:\/\/(\w+\.)?api\.openai\.com$/.test(url.origin);
}

async function readProfiles(path: string, options: ProfileOptions, environment: Environment): Promise<Profile[]> {
  const parsed = profilesFile.safeParse(jsonIn(new TextDecoder().decode(await readFile(path)), path));
  if (!parsed.success) {
    const [{ path: place, message }] = parsed.error.issues;
    throw new ProfileError(`${path}${place.length > 0 ? `, at ${place.join(".")}` : ""}: ${message}.`);
  }
  const all = Object.entries(parsed.data.profiles);
  const chosen = all.filter(([name]) => name === options.profile);
  return (chosen.length > 0 ? chosen : all).map(([name, { baseUrl, apiKeyEnv, apiKey: _, ...suggests }]) => {
    const where = `${path}, profile ${name}: `;
    const key = apiKeyEnv === undefined ? undefined : environment[apiKeyEnv];
    if (apiKeyEnv !== undefined && !key) throw new ProfileError(`${where}the variable in apiKeyEnv is not set.`);
    return checked({ name, baseUrl, key, suggests }, options, environment, where);
  });
}

function jsonIn(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text around the fault.
    const position = /at position (\d+)/.exec((error as SyntaxError).message)?.[1];
    const line = position === undefined ? "" : `, line ${text.slice(0, Number(position)).split("\n").length}`;
    throw new ProfileError(`${path}${line}: expected JSON in UTF-8, without comments or trailing commas.`);
  }
}

function checked(profile: Profile, options: ProfileOptions, environment: Environment, where: string): Profile {
  const key = profile.key?.trim() || undefined;
  // `fetch` would refuse such a header, with the key in its message.
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw new ProfileError(`${where}The key holds a line break or a character outside ASCII.`);
  }
  const endpoint = checkEndpoint(profile.baseUrl, { hasKey: key !== undefined, allowHttpKey: options.allowHttpKey });
  if (!endpoint.ok) throw new ProfileError(where + endpoint.message);
  const httpsProxy = httpsProxyFor(endpoint.baseUrl, environment);
  if (httpsProxy !== undefined && !/^https?:$/.test(URL.parse(httpsProxy)?.protocol ?? "")) {
    throw new ProfileError("HTTPS_PROXY must be an http:// or https:// address.");
  }
  const suggests = withExtraBody(profile.suggests, options);
  const extras = JSON.stringify(suggests.extraBody ?? {});
  if (CREDENTIAL.test(extras) || redact(extras, secretIn("reply", key)) !== extras) {
    throw new ProfileError(`${where}The extra fields hold a key, and they are recorded with every episode.`);
  }
  return { ...profile, baseUrl: endpoint.baseUrl, key, httpsProxy, suggests };
}

function withExtraBody(suggests: Suggestions, options: ProfileOptions): Suggestions {
  if (options.extraBody === undefined) return suggests;
  const given = extraBody.safeParse(parseJson(options.extraBody));
  if (!given.success) throw new ProfileError(`--extra-body: ${given.error.issues[0].message}.`);
  return { ...suggests, extraBody: { ...suggests.extraBody, ...given.data } };
}
