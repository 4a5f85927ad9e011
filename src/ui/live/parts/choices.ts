import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { ModelSettings } from "../../../chat/messages";
import { PAPER_PROTOCOL, type Protocol } from "../../../episode/protocol";
import type { SosStrata } from "../../../tasks/catalog";
import type { TaskName } from "../../../tasks/problem";
import { draftStorage } from "../../components/draft-storage";

export type PlayerKind = "greedy" | "solver" | "model" | "person";

export type ModelEdits = Partial<ModelSettings & Pick<Protocol, "tools">>;

export interface Seat {
  readonly kind: PlayerKind;
  /** For all but a model, whose choice is among its settings. */
  readonly hasTools: boolean;
  /** Before each move of a built-in player, off the clock. */
  readonly pauseMilliseconds: number;
  /** For a person. */
  readonly isTimed: boolean;
  readonly profile?: string;
  /** They lie over the profile's suggestions, and lapse when a later launch suggests otherwise. */
  readonly model?: { readonly over: string; readonly edits: ModelEdits };
}

export interface Draw {
  readonly task: TaskName;
  readonly seed: number;
  readonly index: number;
  readonly stratum: Partial<SosStrata>;
}

export type Rules = Omit<Protocol, "tools">;

export interface Choices {
  readonly source: "typed" | "drawn";
  readonly typed: string;
  readonly draw: Draw;
  readonly seats: readonly Seat[];
  readonly rules: Rules;
  readonly lastBaseUrl: string;
  /** The model that was last named at each base URL, for any seat and any later launch. */
  readonly modelNames: Readonly<Record<string, string>>;
}

export const PACES = { Slow: 3000, Steady: 1300, Instant: 0 } as const;

export const NEW_SEAT: Seat = { kind: "greedy", hasTools: true, pauseMilliseconds: PACES.Steady, isTimed: false };

/** Reasoning models are slow, so the clock starts longer than the paper's. */
export const LIVE_SECONDS = 300;

const { tools: _, ...paperRules } = PAPER_PROTOCOL;

export const DEFAULT_RULES: Rules = { ...paperRules, episodeSeconds: LIVE_SECONDS };

export const useChoices = create(
  persist<Choices>(
    () => ({
      source: "typed",
      typed: "x^4 + 2x^3y + x^2y^2 + 2x^2 - 4xy + 2y^2",
      draw: { task: "sos", seed: 1, index: 0, stratum: {} },
      seats: [NEW_SEAT],
      rules: DEFAULT_RULES,
      lastBaseUrl: "",
      modelNames: {},
    }),
    { name: "squarely.live", version: 1, storage: draftStorage() },
  ),
);

export function editSeat(index: number, change: Partial<Seat>): void {
  useChoices.setState(({ seats }) => ({ seats: seats.with(index, { ...seats[index], ...change }) }));
}

export function rememberModel(baseUrl: string, model: string): void {
  useChoices.setState(({ modelNames }) => ({ modelNames: { ...modelNames, [baseUrl]: model } }));
}

export function editDraw(change: Partial<Draw>): void {
  useChoices.setState(({ draw }) => ({ draw: { ...draw, ...change } }));
}

export function editRules(change: Partial<Rules>): void {
  useChoices.setState(({ rules }) => ({ rules: { ...rules, ...change } }));
}
