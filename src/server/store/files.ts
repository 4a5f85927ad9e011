import { mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { claim } from "./claim";

/** Logs and notes are for their owner's eyes, on a shared machine too. */
export async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true, mode: 0o700 });
  if (first !== undefined) await flushFolder(dirname(first));
}

/** A name is on the disk only once its folder is. Windows can't open a folder, and needs no such step. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** A kill or a full disk leaves the old file or the whole new one. Requires that nobody else is writing it. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.partial`;
  try {
    const file = await open(draft, "w");
    await file
      .writeFile(content)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await flushFolder(dirname(path));
}

/** For `catch`: a file that is not there gives undefined. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
  return undefined;
}

export const DISK_FULL = "The disk is full. Make room, or delete a run.";

export function isFull({ code = "" }: NodeJS.ErrnoException): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(code);
}

export async function readJson<T>(path: string): Promise<T | undefined> {
  const text = await readFile(path, "utf8").catch(unlessMissing);
  return text === undefined ? undefined : (JSON.parse(text) as T);
}

const queues = new Map<string, Promise<unknown>>();

/** About half a minute. */
const PATIENT_TRIES = 600;

/** Runs `work` while no other work of this name runs, in this process or any other. */
export function exclusively<T>(name: string, work: () => Promise<T>, tries = PATIENT_TRIES): Promise<T> {
  const run = async (): Promise<T> => {
    await makeFolder(dirname(name));
    const release = await claim(name, tries);
    return work().finally(release);
  };
  const done = (queues.get(name) ?? Promise.resolve()).then(run, run);
  queues.set(name, done);
  return done;
}
