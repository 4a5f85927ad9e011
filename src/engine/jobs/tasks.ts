import { datasetLines } from "../../tasks/dataset";
import type { Dataset } from "../../tasks/dataset-plan";

export { generateItem as drawItem, grade as gradeResponse, promptFor as taskPrompt } from "../../tasks/registry";

export function datasetSlice(dataset: Dataset, start: number, end: number): { text: string; records: number } {
  const lines = datasetLines(dataset, start, end);
  return { text: lines.join(""), records: lines.length };
}
