import { newConnection } from "../../chat/connection";
import { DEFAULT_MAX_TOKENS, type ModelSettings } from "../../chat/messages";
import { redact, secretIn } from "../../chat/redaction";
import { systemClock } from "../../engine/system-clock";
import type { Player } from "../../episode/episode";
import type { Protocol } from "../../episode/protocol";
import { playEpisode } from "../../harness/loop";
import { builtInAgent } from "../../harness/players/built-in";
import { type ModelGame, type Played, playModelEpisode } from "../../harness/players/fair-play";
import { modelAgent } from "../../harness/players/model";
import type { Workbench } from "../../harness/workbench";
import { httpTransport } from "../../server/http-transport";
import { DEFAULT_PROFILE, loadProfiles, type Profile, ProfileError } from "../../server/profiles";
import { UsageError } from "../exit";
import type { EvalOptions } from "./options";
import { protocolOf } from "./rule-options";

/** Who plays a run, and under which rules. */
export interface RunPlayer {
  readonly protocol: Protocol;
  readonly player: Player;
  play(game: Omit<ModelGame, "model">, sample: number): Promise<Played>;
}

export async function runPlayerOf(options: EvalOptions, workbench: Workbench): Promise<RunPlayer> {
  const { player, samplingSeed, retries, concurrency } = options;
  const episodeSeconds = options.episodeSeconds === "off" ? null : options.episodeSeconds;
  if (player !== "model") {
    if ((options.baseUrl ?? options.model ?? options.profile) !== undefined) {
      throw new UsageError(`--player ${player} is no model, so it takes no --base-url, --model or --profile.`);
    }
    const agent = builtInAgent(player, workbench);
    const play: RunPlayer["play"] = async (game) => ({ episode: await playEpisode({ ...game, agent }) });
    return { player: agent.player, protocol: protocolOf(options, episodeSeconds), play };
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
  // Some gateways take the key in their path.
  const server = redact(baseUrl, secretIn("reply", key));
  const modelFor = (sample: number): ModelGame["model"] => {
    const seed = samplingSeed === undefined ? undefined : samplingSeed + sample;
    return { connection, settings: { ...settings, seed }, server };
  };
  return {
    player: modelAgent(modelFor(0)).player,
    protocol: protocolOf(options, episodeSeconds, suggests.tools),
    play: (game, sample) => playModelEpisode({ ...game, model: modelFor(sample) }),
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
