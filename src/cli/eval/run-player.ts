import { newConnection } from "../../chat/connection";
import type { Failure } from "../../chat/failure";
import { DEFAULT_MAX_TOKENS, type ModelSettings } from "../../chat/messages";
import { redact, secretIn } from "../../chat/redaction";
import { systemClock } from "../../engine/system-clock";
import type { Episode } from "../../episode/episode";
import type { Protocol } from "../../episode/protocol";
import type { Agent } from "../../harness/agent";
import { builtInAgent } from "../../harness/players/built-in";
import { chatRequest, modelAgent, patienceUnder } from "../../harness/players/model";
import type { Workbench } from "../../harness/workbench";
import { httpTransport } from "../../server/http-transport";
import { DEFAULT_PROFILE, loadProfiles, type Profile, ProfileError } from "../../server/profiles";
import { UsageError } from "../exit";
import { Crowding, Pace } from "./crowding";
import type { EvalOptions } from "./options";

/** Who plays a run, and under which rules. */
export interface RunPlayer {
  readonly protocol: Protocol;
  /** For one episode. */
  seat(sample: number): Seat;
}

export interface Seat {
  readonly agent: Agent;
  /** Why the episode ended in a fault, if the endpoint was the cause. */
  failure?: Failure;
  /** Whether the run's other episodes slowed this one, which has run out of time. */
  wasSlowed?(episode: Episode, signal: AbortSignal): Promise<boolean>;
}

export async function runPlayerOf(options: EvalOptions, workbench: Workbench): Promise<RunPlayer> {
  const { player, samplingSeed, retries, concurrency } = options;
  if (player !== "model") {
    if ((options.baseUrl ?? options.model ?? options.profile) !== undefined) {
      throw new UsageError(`--player ${player} is no model, so it takes no --base-url, --model or --profile.`);
    }
    return { protocol: protocolOf(options), seat: () => ({ agent: builtInAgent(player, workbench) }) };
  }

  const { baseUrl, key, httpsProxy, suggests } = await profileOf(options);
  const model = options.model ?? suggests.model;
  if (!model) throw new UsageError("name the model with --model.");
  const settings: ModelSettings = {
    model,
    maxTokens: options.maxTokens ?? suggests.maxTokens ?? DEFAULT_MAX_TOKENS,
    tokenLimitField: options.tokenLimitField ?? suggests.tokenLimitField,
    stream: options.stream && (suggests.stream ?? true),
    temperature: options.temperature ?? suggests.temperature,
    topP: options.topP ?? suggests.topP,
    extraBody: suggests.extraBody,
  };
  const transport = httpTransport(baseUrl, key, httpsProxy);
  const connection = newConnection({ transport, clock: systemClock, key, retries, concurrency });
  const crowding = new Crowding(connection, concurrency);
  // Some gateways take the key in their path.
  const server = redact(baseUrl, secretIn("reply", key));
  return {
    protocol: protocolOf(options, suggests.tools),
    seat(sample) {
      const seed = samplingSeed === undefined ? undefined : samplingSeed + sample;
      const pace = new Pace();
      const seat: Seat = {
        agent: modelAgent({
          connection,
          settings: { ...settings, seed },
          server,
          onProgress: (progress) => pace.add(progress),
          onFault(failure) {
            seat.failure = failure;
          },
        }),
        async wasSlowed({ protocol, events }, signal) {
          if (protocol === undefined) return false;
          const lastAsked = events.slice(
            0,
            events.findLastIndex(({ kind }) => kind === "turn"),
          );
          const request = chatRequest(settings, { protocol, events: lastAsked });
          return crowding.wasSlowed(pace, request, patienceUnder(protocol), signal);
        },
      };
      return seat;
    },
  };
}

async function profileOf(options: EvalOptions): Promise<Profile> {
  const { profile: name } = options;
  // A named profile stands alone: the environment's endpoint and key then play no part.
  const environment =
    name === undefined ? { ...process.env, SQUARELY_PROFILES: "" } : { ...process.env, OPENAI_BASE_URL: "" };
  const profiles = await loadProfiles(
    name === undefined ? options : { ...options, model: undefined },
    environment,
  ).catch((error: unknown) => {
    throw error instanceof ProfileError ? new UsageError(error.message) : error;
  });
  const profile = profiles.find((each) => each.name === (name ?? DEFAULT_PROFILE));
  if (profile !== undefined) return profile;
  if (profiles.length > 0)
    throw new UsageError(`give --profile one of ${profiles.map((each) => each.name).join(", ")}.`);
  if (name !== undefined) throw new UsageError("--profile needs a file of profiles: add --profiles.");
  throw new UsageError("give --base-url and --model, or choose --player greedy or solver.");
}

function protocolOf(options: EvalOptions, suggested: Protocol["tools"] = "native"): Protocol {
  const {
    protocol: name,
    tools = suggested,
    calls,
    attempts,
    strikes,
    textTurns,
    callSeconds,
    episodeSeconds,
  } = options;
  return {
    name,
    tools,
    calls,
    attempts,
    strikes,
    textTurns,
    callSeconds,
    episodeSeconds: episodeSeconds === "off" ? null : episodeSeconds,
  };
}
