import { StickyNote, Tag, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Anchor, NoteEdit } from "../../../runs/store/notes";
import type { EpisodeSummary } from "../../../runs/summary";
import { annotate, noteKey, typeTag, useAnnotation, useUnsaved } from "../../storage/notes";
import { useIsReadOnly } from "../../storage/stores";
import styles from "./Notes.module.css";

interface NotesProps {
  readonly run: string;
  readonly anchor: Anchor;
  readonly summary: EpisodeSummary;
  /** Called when the user is about to write. */
  readonly onFocus: () => void;
}

/** Saves at every keystroke. Give each episode its own `key`. */
export function Notes({ run, anchor, summary, onFocus }: NotesProps): ReactNode {
  const imported = { note: summary.note, tags: summary.tags };
  const { note, tags, isSaved } = useAnnotation(run, anchor, imported);
  const key = noteKey(run, anchor);
  const typed = useUnsaved(({ typedTags }) => typedTags[key] ?? "");
  const hasFailed = useUnsaved(({ failure }) => failure !== undefined);
  const isReadOnly = useIsReadOnly(run);
  const save = (edit: Pick<NoteEdit, "note" | "tags">): void => annotate(run, { anchor, imported, ...edit });
  const addTag = (): void => {
    const tag = useUnsaved.getState().typedTags[key]?.trim();
    if (tag) save({ tags: [[tag, true]] });
    if (tag !== undefined) typeTag(key, "");
  };
  // A field that is taken off the page is not told that it has lost the focus.
  const leave = useEffectEvent(addTag);
  useEffect(() => () => leave(), []);

  if (isReadOnly && note === "" && tags.length === 0) return null;
  return (
    <footer className={styles.notes} aria-busy={!isSaved}>
      <label className={styles.note}>
        <StickyNote aria-hidden />
        <textarea
          rows={1}
          aria-label="Note"
          placeholder={isReadOnly ? undefined : "Add a note"}
          readOnly={isReadOnly}
          value={note}
          onFocus={onFocus}
          onChange={({ target: { value } }) => save({ note: value })}
          onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        />
      </label>
      <div className={styles.tags}>
        <span className={styles.state} data-failed={hasFailed}>
          {isSaved ? "" : hasFailed ? "Not saved" : "Saving…"}
        </span>
        {tags.map((tag) => (
          <button
            key={tag}
            type="button"
            disabled={isReadOnly}
            aria-label={`Remove the tag ${tag}`}
            onClick={() => save({ tags: [[tag, false]] })}
          >
            {tag}
            {!isReadOnly && <X aria-hidden />}
          </button>
        ))}
        {!isReadOnly && (
          <label>
            <Tag aria-hidden />
            <input
              aria-label="Add a tag"
              placeholder="Add a tag"
              maxLength={60}
              value={typed}
              onFocus={onFocus}
              onChange={({ target }) => typeTag(key, target.value)}
              onBlur={addTag}
              onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
            />
          </label>
        )}
      </div>
    </footer>
  );
}
