import { useQuery } from "@tanstack/react-query";
import { queryClient } from "../engine";
import { announce, runKey } from "./changes";
import { database, type StoredNote, write } from "./database";
import { runIn } from "./runs";

export type Annotation = Pick<StoredNote, "note" | "tags">;

function noteKey(run: string, position: number): (string | number)[] {
  return [...runKey(run), "note", position];
}

/** An episode's note and tags. `imported` is what its run file came with. */
export function useAnnotation(run: string, position: number, imported: Partial<Annotation>): Annotation {
  const { data } = useQuery({
    queryKey: noteKey(run, position),
    queryFn: async () => (await (await database()).get("notes", [run, position])) ?? null,
  });
  const { note = "", tags = [] } = data ?? imported;
  return { note, tags };
}

/** `edit` sees what is stored now, so a tag added in one tab never undoes a note written in another. */
export async function annotate(
  run: string,
  position: number,
  imported: Partial<Annotation>,
  edit: (current: Annotation) => Partial<Annotation>,
): Promise<void> {
  const stored = await write(async (transaction) => {
    await runIn(transaction, run);
    const notes = transaction.objectStore("notes");
    const { note = "", tags = [] } = (await notes.get([run, position])) ?? imported;
    const edited = { run, position, note, tags, ...edit({ note, tags }) };
    await notes.put(edited);
    return edited;
  });
  queryClient.setQueryData(noteKey(run, position), stored);
  announce({ run, isOneOfMany: true });
}
