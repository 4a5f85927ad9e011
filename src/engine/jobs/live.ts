import type { Polynomial } from "../../algebra/polynomial";
import type { Reply } from "../../chat/messages";
import type { Protocol } from "../../episode/protocol";
import type { Position } from "../../harness/agent";
import { feedbackOn, feedbackOnProof } from "../../harness/feedback";
import { greedyReply } from "../../harness/players/greedy";
import { proverReply, solverReply } from "../../harness/players/solver";
import { type Purpose, strictForm } from "../../harness/strict-form";
import { promptUnder } from "../../harness/task-prompt";
import type { ToolCall, ToolResult } from "../../harness/tool-schemas";
import { runTool } from "../../harness/tools";
import type { BuiltInName, Work } from "../../harness/workbench";
import type { ReadClaim } from "../../proving/claim";
import { treeLatex } from "../../syntax/print/tree-latex";
import { attempt, describeRefusal } from "../../syntax/refusal";
import { readStrict } from "../../syntax/strict/read";
import { claimIn } from "../../tasks/inequality";
import type { Problem } from "../../tasks/problem";

export { playable } from "../../harness/playable";

/** Of a move's time the solver gets this much, so that it can give up in words before its worker is ended. */
const SOLVER_SHARE = 0.8;

/** A person's expression as LaTeX, with its strict form where that differs. */
export function readHandwriting(
  text: string,
  target: Problem,
  purpose?: Purpose,
): { latex: string; rewritten?: string } | null {
  const form = strictForm(text, target, purpose);
  if (form === undefined) return null;
  return { latex: treeLatex(form.tree), rewritten: form.text === text ? undefined : form.text };
}

export function playPrompt(target: Problem, protocol: Protocol): Work<string> {
  return { kind: "done", value: promptUnder(target, protocol), milliseconds: 0 };
}

export function playTool(call: ToolCall): Work<ToolResult> {
  const start = performance.now();
  return { kind: "done", value: runTool(call), milliseconds: performance.now() - start };
}

export function playFeedback(target: Problem, reply: string): Work<string | null> {
  return withPolynomial(target, (f, claim) => (claim ? feedbackOnProof(target, reply) : feedbackOn(f, reply)));
}

export function playThought(player: BuiltInName, position: Position, seconds: number): Work<Reply> {
  const search = { now: () => performance.now(), seconds: SOLVER_SHARE * seconds };
  return withPolynomial(position.target, (f, claim) => {
    // It seeks a plain sum of squares, which needs no assumption.
    if (player === "greedy") return greedyReply(f, position);
    return claim ? proverReply(claim, position, search) : solverReply(f, position, search);
  });
}

function withPolynomial<T>(target: Problem, work: (f: Polynomial, claim?: ReadClaim) => T): Work<T> {
  const start = performance.now();
  const unable = (message: string): Work<T> => ({ kind: "unavailable", message, milliseconds: 0 });
  const done = (value: T): Work<T> => ({ kind: "done", value, milliseconds: performance.now() - start });
  if (target.task === "inequality") {
    const claim = attempt(() => claimIn(target.problem));
    return claim.ok ? done(work(claim.value.f, claim.value)) : unable(claim.refusal.message);
  }
  if (target.task !== "sos") return unable("This player plays only sum-of-squares problems.");
  const f = readStrict(target.problem.polynomial);
  if (!f.ok) return unable(`The polynomial can't be read. ${describeRefusal(f.refusal, target.problem.polynomial)}`);
  return done(work(f.value));
}
