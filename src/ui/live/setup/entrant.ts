import { DEFAULT_MAX_TOKENS, type ModelSettings } from "../../../chat/messages";
import type { Protocol } from "../../../episode/protocol";
import type { ProfileView, ProxyView } from "../../../server/proxy";
import type { TaskName } from "../../../tasks/problem";
import type { Access } from "../connection/proxy";
import type { Entrant } from "../stage/plan";
import type { ModelEdits, PlayerKind, Rules, Seat } from "./choices";

export function canPlay(kind: PlayerKind, task: TaskName): boolean {
  return task === "sos" || kind === "model" || kind === "person";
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
  const { tools = "native", model = "", maxTokens, ...rest } = { ...profile.suggests, ...editsOf(seat, profile) };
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

/** The player as it will play, or what is still missing. */
export function entrantOf(seat: Seat, task: TaskName, rules: Rules, access: Access | undefined): Entrant | string {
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
