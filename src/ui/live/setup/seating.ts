import { DEFAULT_MAX_TOKENS, type ModelSettings, TOKEN_LIMIT_FIELDS } from "../../../chat/messages";
import type { Player } from "../../../episode/episode";
import type { Protocol } from "../../../episode/protocol";
import type { ProfileView, ProxyView } from "../../../server/proxy";
import { isSearch, type TaskName } from "../../../tasks/problem";
import type { Access } from "../connection/proxy";
import { type ModelEdits, NEW_SEAT, type PlayerKind, type Rules, type Seat, useChoices } from "../parts/choices";
import type { PlayerSetup } from "../stage/plan";

export function canPlay(kind: PlayerKind, task: TaskName): boolean {
  return isSearch(task) || kind === "model" || kind === "person";
}

/** The seat's own player, or one that can take its place at this task. */
export function kindOf(seat: Seat, task: TaskName, access: Access | undefined): PlayerKind {
  if (canPlay(seat.kind, task)) return seat.kind;
  return access?.kind === "ready" && access.profiles.length > 0 ? "model" : "person";
}

export interface ModelChoice {
  readonly profile: ProfileView;
  readonly settings: ModelSettings;
  readonly tools: Protocol["tools"];
}

/** Undefined when the server has no endpoint. */
export function modelChoiceOf(seat: Seat, { profiles, role, outputTokens }: ProxyView): ModelChoice | undefined {
  const profile = profiles.find(({ name }) => name === seat.profile) ?? profiles.at(0);
  if (profile === undefined) return undefined;
  const remembered = useChoices.getState().modelNames[profile.baseUrl ?? ""] ?? "";
  const {
    tools = "native",
    model = remembered,
    maxTokens,
    ...rest
  } = { ...profile.suggests, ...editsOf(seat, profile) };
  const settings = {
    ...rest,
    model: role === "viewer" ? (profile.suggests.model ?? "") : model,
    maxTokens: Math.min(maxTokens ?? DEFAULT_MAX_TOKENS, outputTokens),
  };
  return { profile, settings, tools };
}

export function withModelEdits(seat: Seat, profile: ProfileView, change: ModelEdits): Partial<Seat> {
  return { model: { over: JSON.stringify(profile), edits: { ...editsOf(seat, profile), ...change } } };
}

function editsOf({ model }: Seat, profile: ProfileView): ModelEdits {
  return model?.over === JSON.stringify(profile) ? model.edits : {};
}

/** The seat of an episode's player. Where its endpoint is gone, as after a restart on another port, the chosen one stands in. */
export function seatOf(
  { player, protocol, offersTools }: { player: Player; protocol: Protocol; offersTools: boolean },
  seats: readonly Seat[],
  access: Access | undefined,
): Seat {
  const kind = player.kind === "scripted" ? NEW_SEAT.kind : player.kind;
  const present = seats.find((each) => each.kind === kind) ?? seats[0];
  const isTimed = kind === "person" ? protocol.episodeSeconds !== null : present.isTimed;
  const seat = { ...present, kind, isTimed, hasTools: offersTools ? protocol.tools !== "none" : present.hasTools };
  if (kind !== "model" || access?.kind !== "ready") return seat;
  const { server, maxTokens, tokenLimitField, stream, temperature, topP, seed } = player.settings ?? {};
  const atServer = access.profiles.filter(({ baseUrl, name }) => (baseUrl ?? name) === server);
  const profile =
    atServer.find(({ suggests }) => suggests.model === player.name) ??
    atServer.find(({ name }) => name === seat.profile) ??
    atServer.at(0) ??
    modelChoiceOf(seat, access)?.profile;
  if (profile === undefined) return seat;
  const number = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);
  const edits: ModelEdits = {
    model: player.name,
    ...(offersTools && { tools: protocol.tools }),
    maxTokens: number(maxTokens),
    tokenLimitField: TOKEN_LIMIT_FIELDS.find((field) => field === tokenLimitField),
    stream: stream !== false,
    temperature: number(temperature),
    topP: number(topP),
    seed: number(seed),
  };
  return { ...seat, profile: profile.name, ...withModelEdits(seat, profile, edits) };
}

/** The player as it will play, or what is still missing. */
export function playerSetupOf(
  seat: Seat,
  task: TaskName,
  rules: Rules,
  access: Access | undefined,
): PlayerSetup | string {
  const kind = kindOf(seat, task, access);
  const protocol: Protocol = { ...rules, tools: seat.hasTools ? "native" : "none" };
  if (kind === "person") return { kind, protocol: seat.isTimed ? protocol : { ...protocol, episodeSeconds: null } };
  if (kind !== "model") return { kind, protocol, pauseMilliseconds: seat.pauseMilliseconds };
  const choice = access?.kind === "ready" ? modelChoiceOf(seat, access) : undefined;
  if (choice === undefined) return "The model needs an endpoint.";
  const { profile, settings, tools } = choice;
  if (settings.model.trim() === "") return "Name the model to play.";
  return { kind, profile, settings: { ...settings, model: settings.model.trim() }, protocol: { ...rules, tools } };
}
