import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import {
  type Anchor,
  type Annotation,
  anchorKey,
  edited,
  type NoteEdit,
  type StoredNote,
} from "../../runs/store/notes";
import { RUN_DELETED } from "../../runs/store/run-store";
import { queryClient } from "../engine";
import { announce, pause, runKey } from "./changes";
import { describeStorageError } from "./database";
import { fetchStatus, storeOf, useServer } from "./stores";

interface Unsaved {
  /** In order. Each stays until the store has it. `folder` is where the server kept its runs at the time. */
  readonly edits: readonly { readonly run: string; readonly edit: NoteEdit; readonly folder?: string }[];
  /** Tags that are typed but not entered, by `noteKey`. */
  readonly typedTags: Readonly<Record<string, string>>;
  readonly failure?: string;
}

/** It outlasts a change of screen, and a reload. */
export const useUnsaved = create(
  persist<Unsaved>(() => ({ edits: [], typedTags: {} }), {
    name: "squarely.unsaved-notes",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function noteKey(run: string, anchor: Anchor): string {
  return `${run} ${anchorKey(anchor)}`;
}

function isOn({ position, digest, twinsBefore }: Anchor, anchor: Anchor): boolean {
  return digest === undefined
    ? position === anchor.position
    : digest === anchor.digest && twinsBefore === anchor.twinsBefore;
}

const notesKey = (run: string): string[] => [...runKey(run), "notes"];

/** An episode's note and tags as the user has left them. `imported` is what its run file came with. */
export function useAnnotation(
  run: string,
  anchor: Anchor,
  imported: Partial<Annotation>,
): Annotation & { readonly isSaved: boolean } {
  const { data } = useQuery({ queryKey: notesKey(run), queryFn: async () => (await storeOf(run)).notes(run) });
  const waiting = useUnsaved(({ edits }) => edits).filter((each) => each.run === run && isOn(each.edit.anchor, anchor));
  const stored = edited(
    data?.find((each) => isOn(each, anchor)),
    { anchor, imported },
  );
  return { ...waiting.reduce((before, { edit }) => edited(before, edit), stored), isSaved: waiting.length === 0 };
}

export function annotate(run: string, edit: NoteEdit): void {
  // A note's later text makes its earlier ones needless.
  const isSuperseded = (other: Unsaved["edits"][number]): boolean =>
    edit.note !== undefined &&
    other.edit.tags === undefined &&
    noteKey(other.run, other.edit.anchor) === noteKey(run, edit.anchor);
  const latest = { run, edit, folder: useServer.getState().status?.folder };
  useUnsaved.setState(({ edits }) => ({ edits: [...edits.filter((other) => !isSuperseded(other)), latest] }));
  saveAll();
}

export function typeTag(key: string, text: string): void {
  const { [key]: _old, ...others } = useUnsaved.getState().typedTags;
  useUnsaved.setState({ typedTags: text === "" ? others : { ...others, [key]: text } });
}

const RETRY_MS = 1500;

let isSaving = false;

async function saveAll(): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  while (useUnsaved.getState().edits.length > 0) {
    let failure: string | undefined;
    // A run whose edit fails holds up only its own later ones.
    const failed = new Set<string>();
    for (const each of useUnsaved.getState().edits) {
      if (failed.has(each.run)) continue;
      const cause = await save(each.run, each.edit).then(
        () => undefined,
        (error: unknown) => causeToWait(error, each.folder),
      );
      if (cause === undefined) useUnsaved.setState(({ edits }) => ({ edits: edits.filter((other) => other !== each) }));
      else failed.add(each.run);
      failure ??= cause;
    }
    useUnsaved.setState({ failure });
    if (failure !== undefined) await pause(RETRY_MS);
  }
  isSaving = false;
}

/** A run that is not there has been deleted, with its notes, unless the server now keeps another folder. */
async function causeToWait(error: unknown, folder: string | undefined): Promise<string | undefined> {
  const message = describeStorageError(error);
  if (message !== RUN_DELETED) return message;
  // The last status that was polled may be from before the server was started again.
  const now = folder && (await fetchStatus().catch(() => undefined))?.folder;
  return now === folder ? undefined : `Its run is in ${folder}. Start Squarely with that folder as --data.`;
}

async function save(run: string, edit: NoteEdit): Promise<void> {
  const store = await storeOf(run);
  await store.annotate(run, edit);
  const notes = await store.notes(run);
  // A read that began earlier would bring the old text back.
  await queryClient.cancelQueries({ queryKey: notesKey(run) });
  queryClient.setQueryData<StoredNote[]>(notesKey(run), notes);
  announce({ run, isOneOfMany: true });
}

saveAll();

addEventListener("beforeunload", (event) => {
  const { edits, typedTags } = useUnsaved.getState();
  if (edits.length + Object.keys(typedTags).length > 0) event.preventDefault();
});
