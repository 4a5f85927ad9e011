import { announce } from "./changes";
import { type StoredNote, write } from "./database";
import { runIn } from "./runs";

export type Annotation = Pick<StoredNote, "note" | "tags">;

/**
 * `edit` sees what is stored now, or `imported` if nothing is, so a tag added in one tab never undoes a note written
 * in another.
 */
export async function annotate(
  run: string,
  position: number,
  imported: Partial<Annotation>,
  edit: (current: Annotation) => Partial<Annotation>,
): Promise<void> {
  const { episodes } = await write(async (transaction) => {
    const owner = await runIn(transaction, run);
    const notes = transaction.objectStore("notes");
    const { note = "", tags = [] } = (await notes.get([run, position])) ?? imported;
    await notes.put({ run, position, note, tags, ...edit({ note, tags }) });
    return owner;
  });
  await announce({ run, size: episodes });
}
