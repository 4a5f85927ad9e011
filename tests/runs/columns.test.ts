import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FACET_NAMES, fieldFacets } from "../../src/runs/facets";
import { countValues } from "../../src/runs/filter";
import { mentions } from "../../src/runs/search";
import { overviewOf } from "../../src/runs/statistics/overview";
import { digestOf } from "../../src/runs/store/ids";
import { candidatesIn, indexWords, isOneWord, wordsOfQuery } from "../../src/runs/store/words";
import { BlockWriter } from "../../src/runs/summary-blocks";
import { SummaryTable } from "../../src/runs/summary-table";
import { load } from "./support";

const sample = readFileSync("public/samples/scripted-weak.jsonl.gz");
const [graded, audited] = [await load(sample, { depth: "grade" }), await load(sample)];

function put(table, writer, start, summaries, keepsFacts = false) {
  const state = { start, count: summaries.length, revision: table.revision + 1, depth: "grade" };
  table.take(JSON.parse(JSON.stringify(writer.write(state, summaries, keepsFacts))));
}

test("summaries come back from columns as they went in, through an audit and a change of writer", () => {
  const table = new SummaryTable();
  const [first, second] = [new BlockWriter(), new BlockWriter()];
  for (let at = 0; at < 200; at += 50) put(table, at < 100 ? first : second, at, graded.summaries.slice(at, at + 50));
  const before = table.snapshot().summaries;
  for (const at of [150, 0, 100, 50]) put(table, second, at, audited.summaries.slice(at, at + 50), true);
  const { summaries } = table.snapshot();
  expect(summaries).not.toBe(before);
  for (const [i, summary] of audited.summaries.entries())
    expect(Object.fromEntries(Object.keys(summary).map((name) => [name, summaries[i][name]]))).toEqual(summary);
  expect(overviewOf(summaries)).toEqual(overviewOf(audited.summaries));
  expect(fieldFacets(summaries)).toEqual(fieldFacets(audited.summaries));
  for (const name of [...FACET_NAMES, ...fieldFacets(summaries)])
    expect(countValues(summaries, name)).toEqual(countValues(audited.summaries, name));
});

test("a column outgrows one byte, two bytes and a writer's dictionary", () => {
  const [table, writer] = [new SummaryTable(), new BlockWriter()];
  const ids = Array.from({ length: 140_000 }, (_, i) => `e${i >> 1}`);
  for (let at = 0; at < ids.length; at += 200)
    put(
      table,
      writer,
      at,
      ids.slice(at, at + 200).map((id) => ({ id })),
    );
  for (const each of [table, new SummaryTable(table.packed())])
    expect(each.snapshot().summaries.findIndex(({ id }, i) => id !== ids[i])).toBe(-1);
});

test("the word index finds what reading finds", () => {
  const index = Buffer.from(indexWords(graded.lines).buffer);
  for (const query of [
    "remainder",
    "EMAIND",
    "x^2*y",
    "12*x**4",
    "x ** 2 * y",
    "time to answer",
    "- 6*x",
    "(x",
    "≥",
    "nowhere",
    "7",
  ]) {
    const read = [...graded.lines.keys()].filter((i) => mentions(query)(graded.lines[i]));
    const candidates = candidatesIn(index, 200, wordsOfQuery(query));
    expect(isOneWord(query) ? candidates : candidates.filter((i) => read.includes(i)), query).toEqual(read);
  }
});

test("an episode's digest, which links and notes hold, never changes", () => {
  const events = [{ kind: "turn", text: "x**2" }];
  expect(digestOf({ id: "a", events, metadata: { score: 1 } })).toBe(102166954608398);
  expect(digestOf({ id: "line 1", events })).toBe(digestOf({ id: "line 2", events }));
  expect(new Set(graded.summaries.map(({ digest }) => digest)).size).toBe(200);
});

test("a table that is packed after any block goes on as the blocks do", () => {
  const [whole, writer] = [new SummaryTable(), new BlockWriter()];
  let resumed = new SummaryTable();
  for (const [n, at] of [0, 50, 100, 150, 50, 0].entries()) {
    const state = { start: at, count: 50, revision: n + 1, depth: "grade" };
    const block = JSON.stringify(writer.write(state, (n < 4 ? graded : audited).summaries.slice(at, at + 50), n >= 4));
    whole.take(JSON.parse(block));
    resumed.take(JSON.parse(block));
    resumed = new SummaryTable(resumed.packed());
  }
  const contentsOf = (table) => {
    const { summaries, chunks } = table.snapshot();
    return [table.revision, chunks, summaries.map((row) => Object.keys(audited.summaries[0]).map((name) => row[name]))];
  };
  expect(contentsOf(resumed)).toEqual(contentsOf(whole));
});

test("a note that is written while a run file grows shifts none of the file's own", () => {
  const [table, writer] = [new SummaryTable(), new BlockWriter()];
  put(table, writer, 0, [{ note: "first" }, {}]);
  table.annotate([{ position: 1, note: "mine", tags: [] }]);
  put(table, writer, 2, [{ note: "second" }, {}, { note: "third" }]);
  expect(table.snapshot().summaries.map(({ note }) => note)).toEqual(["first", "mine", "second", undefined, "third"]);
});
