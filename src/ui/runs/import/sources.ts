import { isLogName, NOT_A_LOG_NAME } from "../../../logs/file-names";
import type { LogFile } from "../../../logs/framing/chunks";

export interface SourceFile {
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  readonly passedOver?: string;
  readonly open: () => Promise<ReadableStream<Uint8Array>>;
}

/** What becomes one run: a file, or the files of a folder. */
export interface LogSource {
  readonly name: string;
  readonly files: readonly SourceFile[];
}

/** Aborting `signal` ends even a read that is waiting, as on a slow disk or server. */
export function readable({ name, size, passedOver, open }: SourceFile, signal?: AbortSignal): LogFile {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    // Safari can't iterate over a stream.
    const reader = (await open()).getReader();
    signal?.addEventListener("abort", () => reader.cancel().catch(() => undefined));
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } finally {
      await reader.cancel();
    }
  }
  return { name, size, passedOver, bytes };
}

export function sourceFile(file: File, name = file.name): SourceFile {
  return { name, size: file.size, modified: file.lastModified, open: async () => file.stream() };
}

export function fileSource(file: File): LogSource {
  return { name: file.name, files: [sourceFile(file)] };
}

function inFolder(file: SourceFile): SourceFile {
  return isLogName(file.name) ? file : { ...file, size: 0, modified: 0, passedOver: NOT_A_LOG_NAME };
}

function folderSource(name: string, found: readonly { path: string; file: File }[]): LogSource {
  const logs = found.filter(({ path }) => !/(^|\/)(\.|node_modules\/)/.test(path));
  logs.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  return { name, files: logs.map(({ path, file }) => inFolder(sourceFile(file, path))) };
}

/** Requires the files of one folder, from a folder picker. */
export function pickedFolder(files: readonly File[]): LogSource {
  const [name] = files[0].webkitRelativePath.split("/");
  return folderSource(
    name,
    files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file })),
  );
}

/** Call it during the drop event: the browser empties the transfer afterwards. */
export function droppedSources({ items }: DataTransfer): Promise<LogSource[]> {
  const sources = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [folderSource(entry.name, await filesUnder(entry as FileSystemDirectoryEntry, ""))];
    return file === null ? [] : [fileSource(file)];
  });
  return Promise.all(sources).then((found) => found.flat());
}

async function filesUnder(folder: FileSystemDirectoryEntry, prefix: string): Promise<{ path: string; file: File }[]> {
  const reader = folder.createReader();
  const found: { path: string; file: File }[] = [];
  // A reader gives a hundred entries at a time, and none at the end.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory) found.push(...(await filesUnder(entry as FileSystemDirectoryEntry, `${path}/`)));
      else
        found.push({
          path,
          file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)),
        });
    }
  }
}

export function pastedSource(text: string): LogSource {
  return fileSource(new File([text], "Pasted log"));
}
