import { datasetLines } from "../../tasks/dataset";
import type { Dataset } from "../../tasks/dataset-plan";
import type { Grade } from "../../tasks/grade";
import type { Problem } from "../../tasks/problem";
import { grade } from "../../tasks/registry";

export { generateItem as drawItem, grade as gradeResponse, promptFor as taskPrompt } from "../../tasks/registry";

export function datasetSlice(dataset: Dataset, start: number, end: number): { text: string; records: number } {
  const lines = datasetLines(dataset, start, end);
  return { text: lines.join(""), records: lines.length };
}

export function gradeResponses(submissions: readonly (Problem & { readonly response: string })[]): Grade[] {
  return submissions.map((submission) => grade(submission, submission.response));
}
