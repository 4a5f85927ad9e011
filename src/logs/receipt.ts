/** The formats that can be read, with their names for people. */
export const FORMATS = {
  openai: "OpenAI messages",
  completion: "Prompts and responses",
  chatml: "ChatML text",
  sharegpt: "ShareGPT or Hermes",
  inspect: "Inspect",
  responses: "OpenAI Responses",
  anthropic: "Anthropic Messages",
  verl: "verl rollouts",
  verifiers: "verifiers traces",
  agents: "Agents SDK traces",
  langchain: "LangChain messages",
  smolagents: "smolagents steps",
  "lm-eval": "lm-evaluation-harness samples",
  batch: "Batch jobs",
  otel: "OpenTelemetry GenAI spans",
  squarely: "Squarely run file",
} as const;

export type Format = keyof typeof FORMATS;

export const SUPPORTED_FORMATS = `Squarely reads: ${Object.values(FORMATS).join("; ")}; as JSON, CSV or Parquet. Each may be gzipped.`;

/** Skipped lines are all counted, but only so many are listed for each file. */
const MOST_LISTED = 1000;

export interface SkippedLine {
  /** From 1: the line where the record starts, or a member's place in an archive. */
  readonly line: number;
  readonly cause: string;
}

/** Accounts for one file. A record is a line, a row, an item of a JSON document, or a sample of an archive. */
export interface FileReceipt {
  readonly file: string;
  readonly formats: readonly Format[];
  /** Records read. One may hold several episodes, a part of one, or only a header. */
  readonly loaded: number;
  /** Those of them that are only a header. */
  readonly headers?: number;
  /** Records left out because another holds the same episode, or a retry of it. */
  readonly repeated?: number;
  readonly blank: number;
  readonly skipped: number;
  readonly episodes: number;
  /** The episodes that its headers announce, as those of `squarely eval` do. */
  readonly planned?: number;
  readonly skippedLines: readonly SkippedLine[];
  /** Why the file, or the rest of it, was not read. */
  readonly refusal?: string;
  /** Why a file of a folder was left out by design, or what is odd about it. */
  readonly remark?: string;
  /** Set when a reply shows that the chat template opens reasoning. */
  readonly opensReasoning?: boolean;
}

export type Receipt = readonly FileReceipt[];

export function emptyReceipt(file: string): FileReceipt {
  return { file, formats: [], loaded: 0, blank: 0, skipped: 0, episodes: 0, skippedLines: [] };
}

export function addReceipts(a: FileReceipt, b: FileReceipt): FileReceipt {
  return {
    file: a.file,
    formats: [...new Set([...a.formats, ...b.formats])],
    loaded: a.loaded + b.loaded,
    headers: (a.headers ?? 0) + (b.headers ?? 0),
    repeated: (a.repeated ?? 0) + (b.repeated ?? 0),
    blank: a.blank + b.blank,
    skipped: a.skipped + b.skipped,
    episodes: a.episodes + b.episodes,
    planned: (a.planned ?? 0) + (b.planned ?? 0),
    skippedLines: [...a.skippedLines, ...b.skippedLines].slice(0, MOST_LISTED),
    refusal: a.refusal ?? b.refusal,
    remark: a.remark ?? b.remark,
    opensReasoning: a.opensReasoning ?? b.opensReasoning,
  };
}
