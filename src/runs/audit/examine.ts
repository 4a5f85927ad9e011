import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Marks } from "../../episode/budgets";
import type { Episode } from "../../episode/episode";
import type { Flag } from "../../episode/flags";
import { OUTCOME_WORDS } from "../../episode/outcome";
import { falseLinkIn } from "../../logs/answer/chain";
import { type Leaf, leavesOf } from "../../logs/metadata";
import { ANSWER_PLACES, sourceWords } from "../../logs/places";
import type { Tree } from "../../syntax/tree";
import { wrapAnswer } from "../../tasks/answer";
import type { Graded } from "../../tasks/grade";
import { grade } from "../../tasks/registry";
import { terminalText } from "../../tasks/terminal-text";
import type { Depth } from "../summary";
import { answersIn, type GivenAnswer } from "./answers";
import { auditCalls, type CheckedCall } from "./calls";
import { contradiction } from "./claims";
import { firstDeadEnd, type NegativeRemainder } from "./dead-end";
import { isFinished, ruleOnInterruption, ruleOnSilence, ungraded } from "./ending";
import { lostCertificate } from "./lost-certificate";
import { auditObservation } from "./observations";
import { isSolvedByFactoring } from "./one-factorization";
import { overruns } from "./overruns";
import { conventionsIn, followsPaper } from "./own-rules";
import { valueThere } from "./quoted";
import { type Remainder, remaindersIn } from "./remainders";
import { type Ruling, ruleOnGrade, ruleOnTerminal } from "./verdict";
import { Workings } from "./workings";

/** "facts" does no algebra at all. It is what is left for an episode whose check ran out of time. */
export type Effort = Depth | "facts";

/** What can be read off an episode without algebra. */
interface Facts extends Marks {
  readonly episode: Episode;
  readonly leaves: readonly Leaf[];
  readonly answers: readonly GivenAnswer[];
  readonly calls: readonly CheckedCall[];
  readonly workings: Workings;
}

interface Results {
  readonly ruling: Ruling;
  readonly flags?: readonly (Flag | undefined)[];
  readonly firstTry?: boolean;
  /** The target of an SOS episode. */
  readonly f?: Polynomial;
  readonly oneFactorization?: boolean;
  /** For a direct task always; for an SOS episode that failed, from the audit on. */
  readonly grade?: Graded;
  readonly deadEnd?: NegativeRemainder;
}

export interface Examination extends Facts, Omit<Results, "flags"> {}

/** Recomputes an episode's outcome and audits it. Nothing is taken from the log's own scores. */
export function examine(episode: Episode, effort: Effort): Examination {
  const facts = factsOf(episode);
  const results = resultsOf(facts, effort);
  const isAudited = effort === "audit" || effort === "search";
  const flags = [
    ...facts.flags,
    ...(isAudited ? facts.calls.map((call) => auditObservation(call, facts.workings)) : []),
    ...verdictFlags(facts, results.ruling),
    ...(results.flags ?? []),
  ];
  // Spreading the two into a new object takes a fiftieth of the time of a large import.
  return Object.assign(facts, results, {
    flags: flags.filter((flag) => flag !== undefined).sort((a, b) => a.step - b.step),
  });
}

/** An examination that stops short of `depth` says so on the last step. */
export function examineInPart(episode: Episode, depth: Depth, effort: Effort): Examination {
  const examination = examine(episode, effort);
  if (effort === depth) return examination;
  const part = effort === "facts" ? "the answer" : effort === "grade" ? "the observations" : "for a dead end";
  const message = `Could not check ${part} within the limits of time and memory.`;
  const flag: Flag = { kind: "unchecked", step: Math.max(0, episode.events.length - 1), message };
  return { ...examination, flags: [...examination.flags, flag] };
}

function factsOf(episode: Episode): Facts {
  const conventions = conventionsIn(episode);
  const answers = answersIn(episode, conventions);
  const [answerSteps, isPapers] = [answers.map(({ step }) => step), followsPaper(episode, conventions)];
  const { calls, flags } = auditCalls(episode, { answerSteps, followsPaper: isPapers }, isFinished(episode));
  return {
    episode,
    leaves: leavesOf(episode.metadata),
    answers,
    answerSteps,
    followsPaper: isPapers,
    calls,
    flags: flags.concat(overruns(episode, { answerSteps, followsPaper: isPapers, flags })),
    workings: new Workings(),
  };
}

function resultsOf(facts: Facts, effort: Effort): Results {
  const { target, targetSource } = facts.episode;
  if (target === null && targetSource === undefined) {
    return { ruling: ungraded("no-target", "No target polynomial was found, so there is nothing to verify.") };
  }
  const doubtful = (why: string): Results => ({
    ruling: ungraded(
      "doubtful-target",
      `The target${targetSource ? ` in ${sourceWords(targetSource)}` : ""} is doubtful. ${why}`,
    ),
  });
  if (target === null) return doubtful("No one whole formula is plainly the problem.");
  if (effort === "facts") return { ruling: ungraded("unchecked", "Could not check this episode within the limits.") };
  if (target.task !== "sos") {
    const [first, last] = [facts.answers[0], facts.answers.at(-1)];
    const graded = grade(target, last === undefined ? "" : wrapAnswer(last.payload));
    if (graded.kind === "bad-problem") return doubtful(graded.message);
    const ruling = ruleOn(facts, () => ruleOnGrade(graded));
    const earliest = first === last ? graded : grade(target, wrapAnswer(first.payload));
    return { ruling, grade: graded, firstTry: earliest.kind === "graded" && earliest.accepted };
  }
  const written = facts.workings.tree(target.problem.polynomial);
  if (!written.ok) return doubtful(written.refusal.message);
  const f = facts.workings.value(target.problem.polynomial);
  if (!f.ok) return doubtful(f.refusal.message);
  if (f.value.variables.length === 0 && targetSource !== undefined) return doubtful("It is a constant.");
  return sosResults(facts, f.value, written.value, effort);
}

function ruleOn(facts: Facts, ruleOnAnswer: (answer: GivenAnswer) => Ruling): Ruling {
  const last = facts.answers.at(-1);
  return ruleOnInterruption(facts.episode, facts) ?? (last ? ruleOnAnswer(last) : ruleOnSilence(facts.episode, facts));
}

function sosResults(facts: Facts, f: Polynomial, written: Tree, depth: Depth): Results {
  const { episode, answers, calls, workings } = facts;
  const ruleOnAnswer = (answer: GivenAnswer, findsKind: boolean): Ruling => {
    const ruling = ruleOnTerminal(f, answer.terminal, findsKind);
    const message = ruling.outcome === "verified" ? falseLinkIn(answer, f, written) : undefined;
    return message === undefined ? ruling : ruleOnTerminal(f, { kind: "malformed", message }, false);
  };
  const ruling = ruleOn(facts, (answer) => ruleOnAnswer(answer, depth !== "grade"));
  // While play goes on, even the latest answer is an attempt that it went on from.
  const attempts = ruling.outcome === "ungraded" ? answers : answers.slice(0, -1);
  const earlier = attempts.map((answer) => ({ step: answer.step, ruling: ruleOnAnswer(answer, false) }));
  const firstTry = (earlier[0]?.ruling ?? ruling).outcome === "verified";
  const flags: (Flag | undefined)[] = earlier.map(({ step, ruling }) => rejection(step, ruling));
  flags.push(disagreement(f, answers.at(-1), ruling));
  if (depth === "grade") return { ruling, f, firstTry, flags };

  const hasFailed = ruling.outcome !== "verified" && ruling.outcome !== "ungraded";
  if (hasFailed) flags.push(lostCertificate(f, episode, calls, answers, workings));
  const last = answers.at(-1);
  const graded =
    hasFailed && episode.target
      ? grade(episode.target, last ? wrapAnswer(asTerminalText(last, ruling)) : "")
      : undefined;
  const deadEnd = depth === "search" ? firstDeadEnd(f, allRemainders(facts, f, ruling)) : undefined;
  return {
    ruling,
    f,
    firstTry,
    flags: [...flags, deadEnd && deadEndFlag(deadEnd)],
    oneFactorization: isSolvedByFactoring(f, workings.factorization(f)),
    grade: graded?.kind === "graded" ? graded : undefined,
    deadEnd,
  };
}

/** Two places agree when the verifier says the same of both, down to the residual. */
function disagreement(f: Polynomial, answer: GivenAnswer | undefined, ruling: Ruling): Flag | undefined {
  if (answer?.rivals === undefined || ruling.outcome === "ungraded") return undefined;
  for (const { place, terminal } of answer.rivals) {
    const other = ruleOnTerminal(f, terminal, false);
    const [own, its] = [ruling, other].map(({ judgement }) => judgement?.residual ?? f);
    if (other.outcome === ruling.outcome && P.equals(own, its)) continue;
    const message = `The answer in ${ANSWER_PLACES[answer.place]} is graded. Another, in ${ANSWER_PLACES[place]}, differs from it, and would be: ${OUTCOME_WORDS[other.outcome]}.`;
    return { kind: "answers-disagree", step: answer.step, message };
  }
  return undefined;
}

/** The squares of a wrong final answer leave a remainder too. */
function allRemainders({ calls, workings, answerSteps }: Facts, f: Polynomial, { judgement }: Ruling): Remainder[] {
  const remainders = remaindersIn(f, calls, workings);
  const step = answerSteps.at(-1);
  if (judgement?.kind !== "identity" || step === undefined) return remainders;
  return [...remainders, { step, squares: judgement.squares, value: judgement.residual }];
}

function deadEndFlag({ step, value, point }: NegativeRemainder): Flag {
  const message = `“f” minus the squares so far ${valueThere(value, point)}, so no more squares can finish it.`;
  return { kind: "dead-end", step, message };
}

function rejection(step: number, { outcome, diagnosis }: Ruling): Flag | undefined {
  return outcome === "structural" || outcome === "identity"
    ? { kind: "rejected-answer", step, message: diagnosis }
    : undefined;
}

function verdictFlags({ episode, answerSteps, leaves }: Facts, ruling: Ruling): (Flag | undefined)[] {
  if (ruling.outcome === "ungraded") return [];
  const step = answerSteps.at(-1) ?? Math.max(0, episode.events.length - 1);
  const claim = contradiction(leaves, ruling.outcome === "verified");
  const isUnclaimed = ruling.outcome === "premature" && ruling.judgement?.kind === "accepted";
  return [
    rejection(step, ruling),
    claim === undefined ? undefined : { kind: "false-claim", step, message: claim },
    isUnclaimed ? { kind: "unclaimed-certificate", step, message: ruling.diagnosis } : undefined,
  ];
}

/** The reward is defined on the paper's terminal object, so any other answer is put into one. */
function asTerminalText({ payload, terminal }: GivenAnswer, { kind }: Ruling): string {
  const isBare = terminal.kind === "object" && terminal.claimsSuccess && !payload.includes("SOSPolynomial");
  return isBare && kind !== "malformed-answer" ? terminalText(terminal.certificate) : payload;
}
