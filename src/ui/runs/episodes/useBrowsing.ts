import { useMemo } from "react";
import { useKeys } from "../../components/useKeys";
import { updateRoute } from "../../route";

export interface Browsing {
  /** The open episode's place in the list, or −1 when a link led to one that the filter leaves out. */
  readonly place: number;
  readonly previous: number | undefined;
  readonly next: number | undefined;
}

export function openEpisode(episode: number | undefined): void {
  updateRoute({ episode, step: undefined }, { replace: true });
}

/** The neighbours of the open episode, which j and k go to. */
export function useBrowsing(positions: Uint32Array, position: number | undefined): Browsing {
  const place = useMemo(() => (position === undefined ? -1 : positions.indexOf(position)), [positions, position]);
  const previous = place > 0 ? positions[place - 1] : undefined;
  const next = positions.at(place + 1);
  useKeys({
    j: next === undefined ? undefined : () => openEpisode(next),
    k: previous === undefined ? undefined : () => openEpisode(previous),
  });
  return { place, previous, next };
}
