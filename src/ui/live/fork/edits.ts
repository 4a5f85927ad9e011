import { create } from "zustand";
import type { Episode, EpisodeEvent, StopEvent } from "../../../episode/episode";

export type EditableEvent = Exclude<EpisodeEvent, StopEvent>;

const useEdits = create<ReadonlyMap<string, EditableEvent | undefined>>(() => new Map());

/**
 * The edit of one step. It outlives the screen, so that looking at another step, or playing and going back to Set up,
 * loses none. A deleted run's id can come back, so the key holds the logged step too.
 */
export function useStepEdit(
  place: { readonly run: string; readonly position: number; readonly step: number },
  { events }: Episode,
): [EditableEvent | undefined, (edited: EditableEvent | undefined) => void] {
  const key = JSON.stringify([place.run, place.position, place.step, events[place.step]]);
  const edited = useEdits((edits) => edits.get(key));
  return [edited, (next) => useEdits.setState((edits) => new Map(edits).set(key, next), true)];
}
