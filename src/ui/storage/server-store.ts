import type { RunStore } from "../../runs/store/run-store";
import { blockOfLine } from "../../runs/summary-blocks";
import { apiFetch } from "../launch";

export async function fromServer(path: string, init?: Omit<RequestInit, "headers">): Promise<Response> {
  const response = await apiFetch(`runs${path}`, init).catch(() => {
    throw new Error("Squarely's server does not answer. Start it again, and open the link that it prints.");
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
  reexamine: async (id, place, how, signal) =>
    (await post("reexamine", [id, place, how], signal as AbortSignal | undefined)).json(),
  chunkAt: (id, position) => call("chunkAt", id, position),
  lineAt: (id, position) => call("lineAt", id, position),
  notes: (id) => call("notes", id),
  annotate: (id, edit) => call("annotate", id, edit),

  async packedTable(id, layout) {
    const bytes = await (await post("tableBytes", [id, layout])).arrayBuffer();
    return bytes.byteLength > 0 ? new Uint8Array(bytes) : undefined;
  },

  async *blocksAfter(id, revision, layout) {
    for await (const line of linesOf("logAfter", id, revision, layout)) yield blockOfLine(line);
  },

  async *search(id, text) {
    for await (const line of linesOf("search", id, text)) {
      const found = JSON.parse(line) as number[] | { error: string };
      if ("error" in found) throw new Error(found.error);
      yield found;
    }
  },
};

async function* linesOf(method: string, ...given: unknown[]): AsyncGenerator<string> {
  const { body } = await post(method, given);
  // Safari can't iterate over a stream.
  const reader = (body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader();
  try {
    let rest = "";
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const lines = (rest + next.value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
