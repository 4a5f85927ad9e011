import type { RunStore } from "../../runs/store/run-store";
import type { Block } from "../../runs/summary-blocks";
import { apiFetch } from "../launch";

export async function fromServer(path: string, init?: Omit<RequestInit, "headers">): Promise<Response> {
  const response = await apiFetch(`runs${path}`, init).catch((error: unknown) => {
    throw init?.signal?.aborted
      ? error
      : new Error("Squarely's server does not answer. Start it again, and open the link that it prints.");
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => undefined)) as { error?: { message?: string } } | undefined;
  throw new Error(refusal?.error?.message ?? `The server answered ${response.status}.`, { cause: response.status });
}

function post(method: string, given: readonly unknown[], signal?: AbortSignal): Promise<Response> {
  return fromServer(`/${method}`, { method: "POST", body: JSON.stringify(given), signal });
}

async function call<T>(method: string, ...given: unknown[]): Promise<T> {
  return (await post(method, given)).json();
}

/** The runs that `squarely serve` keeps on disk. */
export const serverStore: RunStore = {
  list: async () => (await fromServer("")).json(),
  create: (run, first) => call("create", run, first),
  update: (id, changes) => call("update", id, changes),
  delete: (id) => call("delete", id),
  append: (id, chunk, appending) => call("append", id, chunk, appending),
  replace: (id, place, chunk) => call("replace", id, place, chunk),
  chunkAt: (id, position) => call("chunkAt", id, position),
  lineAt: (id, position) => call("lineAt", id, position),
  notes: (id) => call("notes", id),
  annotate: (id, edit) => call("annotate", id, edit),
  search: async (id, text, stale) => (await post("search", [id, text], stale as AbortSignal | undefined)).json(),

  async *blocksAfter(id, revision, layout) {
    const { body } = await post("logAfter", [id, revision, layout]);
    // Safari can't iterate over a stream.
    const reader = (body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const lines = (rest + next.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) yield JSON.parse(line.slice(line.indexOf("\t") + 1)) as Block;
    }
  },
};
