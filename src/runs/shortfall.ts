import type { Outcome } from "../episode/outcome";
import type { Receipt } from "../logs/receipt";
import { counted, countText, percentText } from "./figures";

function plannedIn(receipt: Receipt): { episodes: number; planned: number } {
  const total = (name: "episodes" | "planned"): number =>
    receipt.reduce((sum, file) => sum + (file.planned ? (file[name] ?? 0) : 0), 0);
  return { episodes: total("episodes"), planned: total("planned") };
}

/** Says so when the files hold fewer episodes than were to be played, as after an interrupted batch. */
export function shortfallOf(receipt: Receipt): string | undefined {
  const { episodes, planned } = plannedIn(receipt);
  return episodes < planned ? `Unfinished: ${countText(episodes)} of ${counted(planned, "episode")}` : undefined;
}

/** The episodes with no verdict, and the rate of the whole run if none of them is verified, or all are. */
export interface OpenRange {
  readonly missing: number;
  readonly total: number;
  readonly low: number;
  readonly high: number;
}

export function openRange(outcomes: Readonly<Record<Outcome, number>>, receipt: Receipt = []): OpenRange {
  const { episodes, planned } = plannedIn(receipt);
  const unplayed = Math.max(0, planned - episodes);
  const [missing, total] = [outcomes.ungraded + unplayed, Object.values(outcomes).reduce((a, b) => a + b, unplayed)];
  return { missing, total, low: outcomes.verified / (total || 1), high: (outcomes.verified + missing) / (total || 1) };
}

/** Undefined when nothing is missing, or everything is. */
export function rangeText({ missing, total, low, high }: OpenRange): string | undefined {
  if (missing === 0 || missing === total) return undefined;
  return `With ${countText(missing)} ungraded or unplayed, the verified share of all ${countText(total)} lies between ${percentText(low)} and ${percentText(high)}.`;
}
