import { useMutation } from "@tanstack/react-query";
import { StickyNote, Tag, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { type Annotation, annotate, useAnnotation } from "../../storage/notes";
import styles from "./Notes.module.css";

interface NotesProps {
  readonly run: string;
  readonly position: number;
  readonly imported: Partial<Annotation>;
}

/** Saves at every keystroke. What is typed stays in the box until it is known to be stored. */
export function Notes({ run, position, imported }: NotesProps): ReactNode {
  const { note, tags } = useAnnotation(run, position, imported);
  const [draft, setDraft] = useState<string>();
  const [newTag, setNewTag] = useState("");
  const {
    mutate: save,
    error,
    isPending,
  } = useMutation({
    mutationFn: (edit: (current: Annotation) => Partial<Annotation>) => annotate(run, position, imported, edit),
  });
  if (draft === note && !isPending) setDraft(undefined);

  const addTag = (): void => {
    const tag = newTag.trim();
    if (tag === "") return;
    save((current) => ({ tags: [...new Set([...current.tags, tag])] }), { onError: () => setNewTag(tag) });
    setNewTag("");
  };
  return (
    <footer className={styles.notes} aria-busy={isPending}>
      {error && <Notice tone="danger">Not saved. {describeStorageError(error)}</Notice>}
      <label className={styles.note}>
        <StickyNote aria-hidden />
        <textarea
          rows={1}
          aria-label="Note"
          placeholder="Add a note"
          value={draft ?? note}
          onChange={({ target: { value } }) => {
            setDraft(value);
            save(() => ({ note: value }));
          }}
          onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        />
      </label>
      <div className={styles.tags}>
        {tags.map((tag) => (
          <button
            key={tag}
            type="button"
            aria-label={`Remove the tag ${tag}`}
            onClick={() => save((current) => ({ tags: current.tags.filter((each) => each !== tag) }))}
          >
            {tag}
            <X aria-hidden />
          </button>
        ))}
        <label>
          <Tag aria-hidden />
          <input
            aria-label="Add a tag"
            placeholder="Add a tag"
            maxLength={60}
            value={newTag}
            onChange={({ target }) => setNewTag(target.value)}
            onBlur={addTag}
            onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
          />
        </label>
      </div>
    </footer>
  );
}
