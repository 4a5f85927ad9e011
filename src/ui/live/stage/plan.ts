import type { ModelSettings } from "../../../chat/messages";
import type { Episode, EpisodeEvent, Player } from "../../../episode/episode";
import type { Protocol } from "../../../episode/protocol";
import type { BuiltInName } from "../../../harness/workbench";
import type { ProfileView } from "../../../server/proxy";
import type { Problem } from "../../../tasks/problem";
import type { Item } from "../../../tasks/registry";
import type { Draw } from "../parts/choices";

/** What is to be played. */
export interface Challenge {
  readonly id: string;
  readonly target: Problem;
  readonly metadata: Episode["metadata"];
  /** For a fork: the steps that were already played. */
  readonly prefix?: readonly EpisodeEvent[];
  readonly prefixPlayer?: Player;
  /** For a drawn problem, so that the next can follow. */
  readonly draw?: Draw;
}

export type PlayerSetup = { readonly protocol: Protocol } & (
  | { readonly kind: BuiltInName; readonly pauseMilliseconds: number }
  | { readonly kind: "model"; readonly profile: ProfileView; readonly settings: ModelSettings }
  | { readonly kind: "person" }
);

/** The item's reference answer stays behind. */
export function drawnChallenge({ id, reference: _, strata, ...target }: Item, draw: Draw): Challenge {
  return { id, target, metadata: { ...strata }, draw };
}
