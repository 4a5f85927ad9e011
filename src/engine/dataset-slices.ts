import type { Dataset } from "../tasks/dataset-plan";
import type { Pool } from "./pool";
import { describeFailure, type JobResult, type JobValue } from "./supervisor";

type Slice = JobValue<"datasetSlice">;

/** Large enough that messages cost nothing beside the algebra, small enough for steady progress. */
const SLICE_RECORDS = 1000;

/** A dataset in order, made by all of a pool's workers with only a few slices in memory. It ends early if aborted. */
export async function* datasetSlices(pool: Pool, dataset: Dataset, signal?: AbortSignal): AsyncGenerator<Slice> {
  const step = Math.ceil(SLICE_RECORDS / dataset.tasks.length);
  const pending: Promise<JobResult<Slice>>[] = [];
  for (let start = 0; ; ) {
    for (; start < dataset.count && pending.length < 3 * pool.size; start += step) {
      const end = Math.min(dataset.count, start + step);
      pending.push(pool.run("datasetSlice", [dataset, start, end], { seconds: Infinity, signal }));
    }
    const result = await pending.shift();
    if (result === undefined || signal?.aborted) return;
    if (result.kind !== "done") throw new Error(describeFailure(result));
    yield result.value;
  }
}
