import { createWriteStream, realpathSync, rmSync, statSync } from "node:fs";
import { chmod, rename } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { UsageError } from "./exit";

/**
 * Writes each file as NAME.partial, and renames them only when all are complete. So a kill at any moment leaves the
 * earlier file or the whole new one under each name. A device or a pipe can't be replaced, and is written directly.
 */
export async function writeWhole(files: readonly (readonly [string, AsyncIterable<string>])[]): Promise<void> {
  const drafts: { draft: string; path: string }[] = [];
  const discard = (): void => {
    for (const { draft } of drafts) rmSync(draft, { force: true });
  };
  const discardAndDie = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", discardAndDie).once("SIGTERM", discardAndDie);
  try {
    for (const [name, text] of files) {
      const earlier = statSync(name, { throwIfNoEntry: false });
      if (earlier?.isDirectory()) throw new UsageError(`${name} is a folder. Name a file.`);
      if (earlier !== undefined && !earlier.isFile()) {
        await pipeline(text, createWriteStream(name));
        continue;
      }
      const path = earlier === undefined ? name : realpathSync(name);
      const draft = `${path}.partial`;
      drafts.push({ draft, path });
      await pipeline(text, createWriteStream(draft, { flush: true }));
      if (earlier !== undefined) await chmod(draft, earlier.mode);
    }
    await Promise.all(drafts.map(({ draft, path }) => rename(draft, path)));
  } finally {
    process.off("SIGINT", discardAndDie).off("SIGTERM", discardAndDie);
    discard();
  }
}
