import * as check from "./jobs/check";
import * as live from "./jobs/live";
import * as runs from "./jobs/runs";
import * as solver from "./jobs/solver";
import * as tasks from "./jobs/tasks";
import * as tools from "./jobs/tools";

/** Everything that a worker can be asked to do. Arguments and results are plain data, with coefficients as strings. */
export const jobs = { ping: (): boolean => true, ...check, ...tools, ...runs, ...live, ...solver, ...tasks };

export type Jobs = typeof jobs;
