import { readFileSync } from "node:fs";
import { importLogs } from "../../src/engine/import-logs";
import * as jobs from "../../src/engine/jobs/runs";
import { episodeOfLine } from "../../src/logs/run-file";

/** Runs jobs on this thread. A job that throws fails the test, where a real pool would recover. */
export const directPool = {
  size: 1,
  run: async (name, parameters) => ({ kind: "done", value: { ...jobs }[name](...structuredClone(parameters)) }),
};

export function fixture(name) {
  return readFileSync(`tests/fixtures/runs/${name}`);
}

export function fileOf(content, name = "log", step = 2 ** 16) {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return {
    name,
    size: bytes.length,
    async *bytes() {
      for (let at = 0; at < bytes.length; at += step) yield new Uint8Array(bytes.subarray(at, at + step));
    },
  };
}

export async function loadFiles(files, options = {}) {
  const run = { lines: [], summaries: [], receipts: [], header: undefined };
  for await (const batch of importLogs(files, { pool: directPool, depth: "audit", ...options })) {
    run.lines.push(...batch.lines);
    run.summaries.push(...batch.summaries);
    run.receipts = batch.receipt;
    run.header ??= batch.header;
  }
  return { ...run, receipt: run.receipts[0], episodes: run.lines.map(episodeOfLine) };
}

export function load(content, options = {}) {
  return loadFiles([fileOf(content, "log", options.step)], options);
}

export function jsonl(...records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export async function importOne(record, depth = "search") {
  const { episodes } = await load(jsonl(record), { depth: "grade" });
  return { episode: episodes[0], ...jobs.analyzeEpisode(episodes[0], depth) };
}

export const user = (content) => ({ role: "user", content });
export const says = (content) => ({ role: "assistant", content });

export function terminal(certificate, fields = {}) {
  return { success: true, is_sos: true, attempts_used: 1, SOSPolynomial: certificate, reason: "", ...fields };
}

export const answer = (certificate, fields) => says(`<<<${JSON.stringify(terminal(certificate, fields))}>>>`);

/** A call and, if one is given, its result. */
export function call(name, given, result) {
  const text = typeof given === "string" ? given : JSON.stringify(given);
  const turn = { role: "assistant", tool_calls: [{ id: "c", type: "function", function: { name, arguments: text } }] };
  const content = typeof result === "string" ? result : JSON.stringify(result);
  return result === undefined ? [turn] : [turn, { role: "tool", tool_call_id: "c", content }];
}

export const expand = (expression, expanded) =>
  call("expand_polynomial", { expression }, { status: "success", original: expression, expanded });

/** A row of an OpenAI-style log. */
export function row(polynomial, ...messages) {
  return { messages: [user("Find a sum of squares."), ...messages.flat()], polynomial };
}
