import type { Reply } from "../chat/messages";
import type { Signal } from "../chat/signal";
import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import type { Position } from "./agent";
import type { ToolCall, ToolResult } from "./tool-schemas";

/** `milliseconds` is the time that the work itself took, without any wait for a worker. */
export type Work<T> = { readonly milliseconds: number } & (
  | { readonly kind: "done"; readonly value: T }
  /** "unavailable": the work was cancelled or never began, which is not the player's doing. */
  | { readonly kind: "timeout" | "crashed" | "unavailable"; readonly message: string }
);

export interface WorkLimits {
  readonly seconds: number;
  readonly signal?: Signal;
}

export type BuiltInName = "greedy" | "solver";

/** Everything in an episode that takes algebra. It runs elsewhere, so the loop itself can live on the UI thread. */
export interface Workbench {
  /** The task's own prompt. */
  prompt(target: Problem, protocol: Protocol, limits: WorkLimits): Promise<Work<string>>;
  runTool(call: ToolCall, limits: WorkLimits): Promise<Work<ToolResult>>;
  /** Why the answer in a reply is rejected; null when it is accepted or claims nothing. */
  feedback(target: Problem, reply: string, limits: WorkLimits): Promise<Work<string | null>>;
  think(player: BuiltInName, position: Position, limits: WorkLimits): Promise<Work<Reply>>;
}
