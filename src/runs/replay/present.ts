import { literalText, readObject } from "../../chat/literal";
import type { CallEvent } from "../../episode/episode";
import type { Flag } from "../../episode/flags";
import { answerOf } from "../../harness/tool-schemas";
import { runTool } from "../../harness/tools";
import { ANSWER_PLACES } from "../../logs/places";
import { polynomialText } from "../../syntax/print/text";
import type { EpisodeAnalysis, Formula, ShownFlag, StepDetail } from "../analysis";
import type { GivenAnswer } from "../audit/answers";
import type { CheckedCall } from "../audit/calls";
import { summaryOf } from "../audit/condense";
import type { Examination } from "../audit/examine";
import type { Depth } from "../summary";
import { formulaOf, sentenceOf } from "./formula";
import { passageOf } from "./passage";

export function analysisOf(examination: Examination, depth: Depth): EpisodeAnalysis {
  const { episode, flags, answers, answerSteps, calls, ruling, grade } = examination;
  const isDirect = episode.target !== null && episode.target.task !== "sos";

  const steps: (StepDetail | null)[] = episode.events.map(() => null);
  for (const call of calls) {
    steps[call.step] = callDetail(call.event);
    if (call.observation !== undefined) steps[call.observation.step] = resultDetail(call);
  }
  for (const answer of answers)
    steps[answer.step] = {
      ...answerDetail(answer, isDirect),
      place: episode.protocol === undefined ? ANSWER_PLACES[answer.place] : undefined,
    };

  const last = answers.at(-1);
  const claimed = last?.terminal.kind === "object" ? last.terminal.certificate : undefined;
  return {
    summary: summaryOf(examination, depth),
    problem: Object.entries(episode.target?.problem ?? {}).map(([name, given]: [string, string | string[]]) => ({
      name,
      formula: typeof given === "string" ? formulaOf(given) : listFormula(given),
    })),
    flags: flags.map((flag) => ({
      ...flag,
      sentence: sentenceOf(flag.message),
      evidence: evidenceFor(flag, examination),
    })),
    answerSteps,
    followsPaper: examination.followsPaper,
    steps,
    passages: episode.events.map((event, step) => {
      if (event.kind !== "turn") return null;
      const answer = answers.find((each) => each.step === step);
      // Only an object and its marks are cut out: any other answer is a part of its sentence.
      const isApart = answer !== undefined && (answer.place === "marks" || answer.place === "json");
      return {
        said: passageOf(isApart ? answer.prose : event.text.trim()),
        reasoning: passageOf(event.reasoning?.trim() ?? ""),
      };
    }),
    certificate: (isDirect ? last?.payload : claimed) || null,
    diagnosis: sentenceOf(ruling.diagnosis),
    checks: (isDirect ? (grade?.checks ?? []) : []).map(({ label, passed, detail = "", latex }) => ({
      name: label,
      passed,
      detail: latex === undefined ? sentenceOf(detail) : [{ latex }],
    })),
  };
}

function evidenceFor({ kind, step }: Flag, { calls, deadEnd }: Examination): ShownFlag["evidence"] {
  if (kind === "dead-end")
    return deadEnd && { caption: "Remainder", formula: formulaOf(polynomialText(deadEnd.value)) };
  if (kind !== "wrong-observation" && kind !== "partly-factored") return undefined;
  const call = calls.find(({ observation }) => observation?.step === step)?.call;
  const real = call && runTool(call);
  return real?.status === "success" ? { caption: "The tool returns", formula: formulaOf(answerOf(real)) } : undefined;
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

function resultDetail({ observation }: CheckedCall): StepDetail | null {
  const observed = observation?.observed;
  if (observed?.kind === "result") return { kind: "result", result: formulaOf(observed.text) };
  return observed?.kind === "error" ? observed : null;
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

function answerDetail({ payload, terminal }: GivenAnswer, isDirect: boolean): StepDetail & { kind: "answer" } {
  const isObject = !isDirect && payload.includes("success");
  if (isDirect) return { kind: "answer", isObject, formula: directFormula(payload), claimsSuccess: true };
  if (terminal.kind !== "object") return { kind: "answer", isObject, formula: null, claimsSuccess: true };
  const { certificate, claimsSuccess, reason } = terminal;
  return {
    kind: "answer",
    isObject,
    formula: certificate.trim() === "" ? null : formulaOf(certificate),
    claimsSuccess,
    reason,
  };
}
