import { useEffect, useMemo } from "react";
import { markOf } from "../../../runs/store/ids";
import { updateRoute, useRoute } from "../../route";
import type { RunIndex } from "../../storage/summaries";

/** "12~MARK": a log may be rewritten, or be in another order for a colleague, and the mark then finds the episode. */
export function episodeParameter({ run, summaries }: RunIndex, position: number): string {
  const summary = summaries[position];
  return run.origin === "import" && summary?.digest !== undefined ? `${position}~${markOf(summary)}` : `${position}`;
}

/** The position of the episode that the URL names. It is past the end if the run has no such episode. */
export function useChosenEpisode({ summaries, table }: RunIndex): number | undefined {
  const text = useRoute().params.get("episode") ?? "";
  return useMemo(() => {
    const [, digits, mark] = /^(\d{1,9})(?:~([\da-f]{12}))?$/.exec(text) ?? [];
    if (digits === undefined) return undefined;
    const [position, digest] = [Number(digits), Number.parseInt(mark, 16)];
    if (mark === undefined || summaries[position]?.digest === digest) return position;
    return table.column("digest").positionsOf(digest).at(0) ?? summaries.length;
  }, [text, summaries, table]);
}

/** Lets the frame that shows an episode pass first. */
const MARKING_MS = 150;

/** Keeps the open episode's mark in the URL, so that the address can be shared as it stands. */
export function useMarkedEpisode(index: RunIndex): void {
  const [given, position] = [useRoute().params.get("episode"), useChosenEpisode(index)];
  const episode =
    position !== undefined && position < index.summaries.length ? episodeParameter(index, position) : given;
  useEffect(() => {
    if (episode === null || episode === given) return;
    const timer = setTimeout(() => updateRoute({ episode }, { replace: true }), MARKING_MS);
    return () => clearTimeout(timer);
  }, [episode, given]);
}
