export interface Annotation {
  readonly note: string;
  readonly tags: readonly string[];
}

/** Which episode a note is on. With a digest, `position` is only where the episode was last seen. */
export interface Anchor {
  readonly position: number;
  readonly digest?: number;
  /** The episodes before it that have the same digest. */
  readonly twinsBefore?: number;
}

export type StoredNote = Anchor & Annotation;

/** Applies to what is stored by then, so a tag added in one tab never undoes a note written in another. */
export interface NoteEdit {
  readonly anchor: Anchor;
  /** What the episode's run file came with. */
  readonly imported: Partial<Annotation>;
  readonly note?: string;
  /** Whether the episode is to have each of these. */
  readonly tags?: readonly (readonly [tag: string, isOn: boolean])[];
}

export function edited(stored: Annotation | undefined, edit: NoteEdit): StoredNote {
  const { note = "", tags: before = [] } = stored ?? edit.imported;
  const tags = new Set(before);
  for (const [tag, isOn] of edit.tags ?? []) tags[isOn ? "add" : "delete"](tag);
  return { ...edit.anchor, note: edit.note ?? note, tags: [...tags] };
}

export function anchorKey({ position, digest, twinsBefore = 0 }: Anchor): string {
  return digest === undefined ? `${position}` : `${digest} ${twinsBefore}`;
}
