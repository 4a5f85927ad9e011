import { useLayoutEffect } from "react";
import type { Episode } from "../../../episode/episode";
import { isSearch } from "../../../tasks/problem";
import { updateRoute } from "../../route";
import { useAccess } from "../connection/proxy";
import { useChoices } from "../parts/choices";
import { seatOf } from "../setup/seating";

/** For Go on: seats the episode's own player under its own rules. A model has to wait for the list of endpoints. */
export function useOwnPlayer({ player, protocol, target }: Episode, isAsked: boolean): void {
  const { data: access } = useAccess(isAsked && player?.kind === "model");
  useLayoutEffect(() => {
    if (!isAsked || player === undefined || protocol === undefined) return;
    const { seats, rules } = useChoices.getState();
    // A direct task overrides the rules and the tools, and that is not to be kept for sums of squares.
    const isDirect = target === null || !isSearch(target.task);
    const seat = seatOf({ player, protocol, offersTools: !isDirect }, seats, access);
    const { tools: _, ...own } = protocol;
    // A person's clock is off by their seat, and the rules keep their limit for the next player.
    const episodeSeconds = seat.kind === "person" && !seat.isTimed ? rules.episodeSeconds : own.episodeSeconds;
    useChoices.setState({ seats: [seat], rules: { ...(isDirect ? rules : own), episodeSeconds } });
    if (player.kind !== "model" || access?.kind === "ready") updateRoute({ player: undefined }, { replace: true });
  }, [isAsked, player, protocol, target, access]);
}
