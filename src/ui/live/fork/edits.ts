import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { Episode, EpisodeEvent, StopEvent } from "../../../episode/episode";

export type EditableEvent = Exclude<EpisodeEvent, StopEvent>;

/** A deleted run's id can come back, so an edit holds the logged step too. */
type Edits = Readonly<Record<string, { readonly logged: string; readonly edited: EditableEvent } | undefined>>;

const useEdits = create(
  persist<Edits>(() => ({}), { name: "squarely.fork-edits", storage: createJSONStorage(() => sessionStorage) }),
);

export interface EpisodeEdits {
  /** By step. */
  readonly edits: ReadonlyMap<number, EditableEvent>;
  setEdit(step: number, edited: EditableEvent | undefined): void;
}

/** The edits last as long as the tab, so that looking at another step, playing or reloading loses none. */
export function useEpisodeEdits(run: string, position: number, { events }: Episode): EpisodeEdits {
  const all = useEdits();
  const keyOf = (step: number): string => JSON.stringify([run, position, step]);
  const edits = new Map<number, EditableEvent>();
  for (const [step, event] of events.entries()) {
    const edit = all[keyOf(step)];
    if (edit !== undefined && edit.logged === JSON.stringify(event)) edits.set(step, edit.edited);
  }
  return {
    edits,
    setEdit: (step, edited) =>
      useEdits.setState({ [keyOf(step)]: edited && { logged: JSON.stringify(events[step]), edited } }),
  };
}
