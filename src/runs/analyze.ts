import * as Q from "../algebra/rational";
import { valueAt } from "../algebra/substitution";
import { literalText, readObject } from "../chat/literal";
import type { CallEvent } from "../episode/episode";
import { answerOf } from "../harness/tool-schemas";
import { runTool } from "../harness/tools";
import { polynomialText } from "../syntax/text";
import type { EpisodeAnalysis, Formula, StepDetail } from "./analysis";
import type { GivenAnswer } from "./audit/answers";
import type { CheckedCall } from "./audit/calls";
import { pointText } from "./audit/dead-end";
import type { Examination } from "./audit/examine";
import { formulaOf } from "./formula";
import { summaryOf } from "./summarize";
import type { Depth } from "./summary";

export function analysisOf(examination: Examination, depth: Depth): EpisodeAnalysis {
  const { episode, flags, answers, answerSteps, calls, ruling, grade, deadEnd } = examination;
  const isDirect = episode.target !== null && episode.target.task !== "sos";
  const wrong = new Set(
    flags.filter(({ kind }) => kind === "wrong-observation" || kind === "partly-factored").map(({ step }) => step),
  );

  const steps: (StepDetail | null)[] = episode.events.map(() => null);
  for (const call of calls) {
    steps[call.step] = callDetail(call.event);
    if (call.observation !== undefined)
      steps[call.observation.step] = resultDetail(call, wrong.has(call.observation.step));
  }
  for (const answer of answers) steps[answer.step] = answerDetail(answer, isDirect);

  const last = answers.at(-1);
  const claimed = last?.terminal.kind === "object" ? last.terminal.certificate : undefined;
  return {
    summary: summaryOf(examination, depth),
    problem: Object.entries(episode.target?.problem ?? {}).map(([name, given]: [string, string | string[]]) => ({
      name,
      formula: typeof given === "string" ? formulaOf(given) : listFormula(given),
    })),
    flags,
    answerSteps,
    steps,
    certificate: (isDirect ? last?.payload : claimed) || null,
    diagnosis: ruling.diagnosis,
    checks: (isDirect ? (grade?.checks ?? []) : []).map(({ label, passed, detail }) => ({
      name: label,
      passed,
      message: detail ?? "",
    })),
    deadEnd: deadEnd
      ? {
          step: deadEnd.step,
          remainder: formulaOf(polynomialText(deadEnd.value)),
          point: pointText(deadEnd.point),
          value: Q.toText(valueAt(deadEnd.value, deadEnd.point)),
        }
      : null,
  };
}

function listFormula(names: readonly string[]): Formula {
  const typeset = names.map((name) => formulaOf(name).latex);
  return { text: names.join(", "), latex: typeset.includes(null) ? null : typeset.join(",\\ ") };
}

/** An invalid call is typeset too, as far as it can be. */
function callDetail(event: CallEvent): StepDetail {
  const { expression, ...rest } = readObject(event.arguments) ?? {};
  if (typeof expression !== "string") return { kind: "call", expression: null, options: [] };
  const options = Object.entries(rest).map(([name, value]) => ({
    name,
    value: typeof value === "string" ? value : literalText(value),
  }));
  return { kind: "call", expression: formulaOf(expression), options };
}

function resultDetail({ call, observation }: CheckedCall, isWrong: boolean): StepDetail | null {
  const observed = observation?.observed;
  if (observed?.kind !== "result") return observed?.kind === "error" ? observed : null;
  const real = isWrong && call !== undefined ? runTool(call) : undefined;
  const expected = real?.status === "success" ? formulaOf(answerOf(real)) : undefined;
  return { kind: "result", result: formulaOf(observed.text), expected };
}

/** An answer of several fields is set as q = …, r = …, provided that each is named by a letter and parses. */
function directFormula(payload: string): Formula {
  const parts = Object.entries(readObject(payload) ?? {}).map(([name, value]) => {
    const { latex } = formulaOf(typeof value === "string" ? value : literalText(value));
    return latex !== null && /^[a-z]$/.test(name) ? `${name} = ${latex}` : null;
  });
  if (parts.length === 0 || parts.includes(null)) return formulaOf(payload);
  return { text: payload, latex: parts.join(",\\allowbreak\\quad ") };
}

function answerDetail({ prose, payload, terminal }: GivenAnswer, isDirect: boolean): StepDetail {
  if (isDirect) return { kind: "answer", prose, formula: directFormula(payload), claimsSuccess: true };
  if (terminal.kind !== "object") return { kind: "answer", prose, formula: null, claimsSuccess: true };
  const { certificate, claimsSuccess, reason } = terminal;
  return {
    kind: "answer",
    prose,
    formula: certificate.trim() === "" ? null : formulaOf(certificate),
    claimsSuccess,
    reason,
  };
}
