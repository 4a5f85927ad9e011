import { withinWork } from "../../algebra/work";
import type { Pool } from "../../engine/pool";
import { poolWorkbench } from "../../engine/pool-workbench";
import { describeFailure } from "../../engine/supervisor";
import { type Playable, playable } from "../../harness/playable";
import { promptUnder } from "../../harness/task-prompt";
import { parseCall, type ToolResult, toolError } from "../../harness/tool-schemas";
import { runTool } from "../../harness/tools";
import type { Workbench } from "../../harness/workbench";
import type { Grade } from "../../tasks/grade";
import type { Problem } from "../../tasks/problem";
import { grade } from "../../tasks/registry";
import { UsageError } from "../exit";

/** About five milliseconds. Reading text is not counted as work, so its length is bounded too. */
const QUICK_WORK = 50_000;
const QUICK_CHARACTERS = 20_000;

/** Only for a worker that hangs: grading has its own budget of work. */
const BACKSTOP_SECONDS = 120;

/** Most algebra takes less time than a trip to a worker. It is tried on this thread, and only the rest makes the trip. */
export class QuickWorkbench implements Workbench {
  private readonly pooled: Workbench;

  constructor(private readonly pool: Pool) {
    this.pooled = poolWorkbench(pool);
  }

  prompt: Workbench["prompt"] = async (target, protocol) => ({
    kind: "done",
    value: promptUnder(target, protocol),
    milliseconds: 0,
  });

  runTool: Workbench["runTool"] = async (call, limits) => {
    const start = performance.now();
    const value = quickly(call.expression, () => runTool(call));
    return value ? { kind: "done", value, milliseconds: performance.now() - start } : this.pooled.runTool(call, limits);
  };

  feedback: Workbench["feedback"] = (...parameters) => this.pooled.feedback(...parameters);

  think: Workbench["think"] = (...parameters) => this.pooled.think(...parameters);

  /** A call outside any episode. It gets the result that it would get in one. */
  async call(name: string, fields: unknown, seconds: number): Promise<ToolResult> {
    const parsed = parseCall(name, JSON.stringify(fields ?? {}));
    if (parsed.kind !== "valid") return toolError(parsed.message);
    const work = await this.runTool(parsed.call, { seconds });
    return work.kind === "done" ? work.value : toolError(work.message);
  }

  async playable(target: Problem): Promise<Playable> {
    const quick = quickly(JSON.stringify(target.problem), () => playable(target));
    if (quick !== undefined) return quick;
    const result = await this.pool.run("playable", [target], { seconds: BACKSTOP_SECONDS });
    return result.kind === "done" ? result.value : { ok: false, message: describeFailure(result) };
  }

  /** A worker that fails is no fault of the answer, so it earns no reward at all. */
  async grade(target: Problem, response: string): Promise<Grade> {
    const quick = quickly(response, () => grade(target, response));
    if (quick !== undefined) return quick;
    const result = await this.pool.run("gradeResponse", [target, response], { seconds: BACKSTOP_SECONDS });
    if (result.kind !== "done") throw new UsageError(`The answer could not be graded. ${describeFailure(result)}`);
    return result.value;
  }
}

/** Undefined for whatever a worker should do. If it throws here, the worker reports the same. */
function quickly<T>(text: string, run: () => T): T | undefined {
  try {
    return text.length <= QUICK_CHARACTERS ? withinWork(QUICK_WORK, run) : undefined;
  } catch {
    return undefined;
  }
}
