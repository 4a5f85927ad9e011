import { stemOf } from "../file-names";
import { Checksum } from "./checksum";
import { chunksOf, type LogFile } from "./chunks";

/** For each file that holds the same records as an earlier one, that one. Only files of one size or one stem are read. */
export async function twinsAmong(files: readonly LogFile[]): Promise<Map<LogFile, LogFile>> {
  const likenesses = ({ name, size }: LogFile): (string | number)[] => [stemOf(name), size];
  const counts = new Map<string | number, number>();
  for (const likeness of files.flatMap(likenesses)) counts.set(likeness, (counts.get(likeness) ?? 0) + 1);

  const firsts = new Map<string, LogFile>();
  const twins = new Map<LogFile, LogFile>();
  for (const file of files) {
    if (file.size === 0 || likenesses(file).every((likeness) => counts.get(likeness) === 1)) continue;
    const digest = await digestOf(file);
    const first = firsts.get(digest);
    if (first !== undefined) twins.set(file, first);
    else if (digest !== "") firsts.set(digest, file);
  }
  return twins;
}

/** Empty for a file with no records. */
async function digestOf(file: LogFile): Promise<string> {
  const checksum = new Checksum();
  let length = 0;
  for await (const { pieces } of chunksOf(file)) {
    for (const piece of pieces) {
      if ("cause" in piece) continue;
      checksum.add(piece.bytes);
      length += piece.bytes.length;
    }
  }
  return length === 0 ? "" : `${length} ${checksum.end()}`;
}
