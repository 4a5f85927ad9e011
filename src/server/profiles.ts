import { readFile } from "node:fs/promises";
import { z } from "zod";
import { checkEndpoint } from "../chat/endpoint";
import { TOKEN_LIMIT_FIELDS } from "../chat/messages";

/** What a profile suggests to the Live screen, where each can be changed. */
const suggestions = z.strictObject({
  model: z.string().optional(),
  tools: z.enum(["native", "text"]).optional(),
  maxTokens: z.int().positive().optional(),
  tokenLimitField: z.enum(TOKEN_LIMIT_FIELDS).optional(),
  stream: z.boolean().optional(),
  temperature: z.number().nonnegative().optional(),
  topP: z.number().min(0).max(1).optional(),
});

export type Suggestions = z.infer<typeof suggestions>;

/** A URL and its key are joined here, at launch, and nothing changes either afterwards. */
export interface Profile {
  readonly name: string;
  readonly baseUrl: string;
  readonly key?: string;
  readonly suggests: Suggestions;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ProfileOptions {
  readonly baseUrl?: string;
  readonly model?: string;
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
      apiKeyEnv: z
        .string()
        .regex(/^[A-Z_][A-Z0-9_]*$/, "expected the name of an environment variable, not the key itself")
        .optional(),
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

/** OPENAI_API_KEY belongs to OPENAI_BASE_URL when both are set, so a --base-url elsewhere doesn't get it. */
function launchProfile(options: ProfileOptions, environment: Environment): Profile | undefined {
  const { OPENAI_BASE_URL: home, OPENAI_API_KEY: key } = environment;
  const baseUrl = options.baseUrl ?? (home || (key && options.model !== undefined ? OPENAI : undefined));
  if (baseUrl === undefined) {
    if (options.model !== undefined) throw new ProfileError("--model needs an endpoint: add --base-url.");
    return undefined;
  }
  const isHome = !home || URL.parse(home)?.origin === URL.parse(baseUrl)?.origin;
  const suggests = { model: options.model };
  return checked({ name: DEFAULT_PROFILE, baseUrl, key: isHome ? key : undefined, suggests }, options, "");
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
    return checked({ name, baseUrl, key, suggests }, options, where);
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

function checked(profile: Profile, { allowHttpKey }: ProfileOptions, where: string): Profile {
  const key = profile.key?.trim() || undefined;
  // `fetch` would refuse such a header, with the key in its message.
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw new ProfileError(`${where}The key holds a line break or a character outside ASCII.`);
  }
  const endpoint = checkEndpoint(profile.baseUrl, { hasKey: key !== undefined, allowHttpKey });
  if (!endpoint.ok) throw new ProfileError(where + endpoint.message);
  return { ...profile, baseUrl: endpoint.baseUrl, key };
}
