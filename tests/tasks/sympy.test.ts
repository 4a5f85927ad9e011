import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readStrict } from "../../src/syntax/strict/read";
import { datasetLines } from "../../src/tasks/dataset";
import { TASK_NAMES } from "../../src/tasks/problem";
import { generateItem, grade } from "../../src/tasks/registry";
import { jsonLines } from "../support/cli";

const rows = jsonLines(readFileSync("tests/fixtures/tasks/sympy-answers.jsonl", "utf8"));
const rowsOf = (task) => rows.filter((row) => row.task === task);
const read = (text) => (text.startsWith("SyntaxError") ? "SyntaxError" : readStrict(text).value);

test.each(TASK_NAMES)("%s: SymPy's answers are accepted, and equal the references", (task) => {
  expect(rowsOf(task).length).toBeGreaterThanOrEqual(20);
  const values = (answer) => {
    if (task === "sos") return read(JSON.parse(answer).SOSPolynomial);
    return answer.startsWith("{") ? Object.values(JSON.parse(answer)).map(read) : read(answer);
  };
  for (const [index, row] of rowsOf(task).entries()) {
    const item = generateItem(task, 7, index);
    // Links and published results name problems by seed and index, so a generator must never change.
    expect(item.problem).toEqual(row.problem);
    expect(grade(row, `<<<${row.answer}>>>`), row.answer).toMatchObject({ accepted: true });
    expect(values(item.reference), row.id).toEqual(values(row.answer));
  }
});

test("the results in a trace are what SymPy gets from its snippets", () => {
  const sos = rowsOf("sos");
  const traces = jsonLines(datasetLines({ tasks: ["sos"], seed: 7, format: "sft" }, 0, sos.length).join(""));
  const results = traces.map(({ messages }) =>
    messages.flatMap(({ content }) => /^<result>(.*)<\/result>$/.exec(content)?.[1] ?? []).map(read),
  );
  expect(results).toEqual(sos.map((row) => row.results.map(read)));
  expect(results.flat()).toContain("SyntaxError");
});
