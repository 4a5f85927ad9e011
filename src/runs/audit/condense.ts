import * as P from "../../algebra/polynomial";
import type { Episode, Spending } from "../../episode/episode";
import type { FlagKind } from "../../episode/flags";
import type { Scalar } from "../../logs/metadata";
import { hiddenSquares, type Leaf, trainingStep } from "../../logs/metadata";
import type { NotedEpisode } from "../../logs/run-file";
import { targetFieldsOf } from "../../logs/target/detect";
import { polynomialText } from "../../syntax/print/text";
import { ACCEPTED, trajectoryReward } from "../../tasks/reward";
import { digestOf } from "../store/ids";
import type { Depth, EpisodeSummary } from "../summary";
import { stopOf } from "./ending";
import type { Examination } from "./examine";

/** These keep a summary small, since a run's are all in memory at once. */
const [MOST_KEY_CHARACTERS, MOST_FIELDS, MOST_FIELD_CHARACTERS] = [400, 40, 60];

/** Bookkeeping of a log's own, which no one slices by. */
const UNSLICED =
  /^(?:id|uid|uuid|started_at|completed_at)$|^(?:usage|token_usage|model_usage|role_usage|response|store|timing)\./;

export function summaryOf(examination: Examination, depth: Depth): EpisodeSummary {
  const { ruling, flags, calls, f, grade, leaves } = examination;
  const episode: NotedEpisode = examination.episode;
  const count = (kind: FlagKind): number => flags.filter((flag) => flag.kind === kind).length;
  const turns = episode.events.filter(({ kind }) => kind === "turn").length;
  const schemaValid = calls.filter(({ call }) => call !== undefined).length;
  const [executionErrors, repeats] = [count("execution-error"), count("repeated-call")];
  const verified = ruling.outcome === "verified";
  const isRewarded = depth !== "grade" && ruling.outcome !== "ungraded";
  const rewards = isRewarded ? (verified ? ACCEPTED : grade?.rewards) : undefined;
  const trajectory = { schemaValid, executed: schemaValid - executionErrors, repeats, turns, verified };
  const { inputTokens, outputTokens, seconds, cost } = episode.spent ?? spendingOf(episode);
  const targetFields = targetFieldsOf(leaves);
  const stratum = (name: string): number | undefined =>
    leaves.find((leaf): leaf is Leaf & { value: number } => leaf.name === name && typeof leaf.value === "number")
      ?.value;
  return {
    id: episode.id.slice(0, MOST_KEY_CHARACTERS),
    digest: digestOf(episode),
    depth,
    task: episode.target?.task ?? null,
    key: keyOf(examination),
    targetSource: episode.targetSource,
    answerPlace: episode.protocol === undefined ? examination.answers.at(-1)?.place : undefined,
    outcome: ruling.outcome,
    kind: ruling.kind,
    failedCheck: f === undefined && ruling.outcome !== "ungraded" ? grade?.failed?.name : undefined,
    residualTerms:
      ruling.outcome === "identity" && ruling.judgement?.kind === "identity"
        ? ruling.judgement.residual.terms.length
        : undefined,
    stop: stopOf(episode)?.reason ?? null,
    firstTry: examination.firstTry ?? false,
    player: episode.player?.name,
    squares: hiddenSquares(leaves),
    degree: f === undefined ? stratum("degree") : P.degree(f),
    variables: f === undefined ? stratum("variables") : f.variables.length,
    oneFactorization: examination.oneFactorization,
    trainingStep: trainingStep(leaves),
    inputTokens,
    outputTokens,
    seconds,
    cost,
    turns,
    calls: calls.length,
    invalidCalls: count("invalid-call"),
    executionErrors,
    repeatedCalls: repeats,
    wrongObservations: count("wrong-observation"),
    tools: calls.map(({ event }) => event.name.slice(0, MOST_FIELD_CHARACTERS)),
    reward: rewards?.gated,
    paperReward: rewards?.paper,
    trajectoryReward: f && trajectoryReward(trajectory, "gated"),
    paperTrajectoryReward: f && trajectoryReward(trajectory, "paper"),
    flags: [...new Set(flags.map(({ kind }) => kind))],
    firstFlagged: flags[0]?.step ?? null,
    fields: fieldsOf(leaves, targetFields),
    targetFields,
    note: episode.note,
    tags: episode.tags,
  };
}

function spendingOf({ events }: Episode): Spending {
  let [inputTokens, outputTokens, seconds]: (number | undefined)[] = [];
  for (const event of events) {
    if (event.at !== undefined) seconds = event.at / 1000;
    if (event.kind !== "turn" || event.usage === undefined) continue;
    inputTokens = (inputTokens ?? 0) + event.usage.inputTokens;
    outputTokens = (outputTokens ?? 0) + event.usage.outputTokens;
  }
  return { inputTokens, outputTokens, seconds };
}

function fieldsOf(leaves: readonly Leaf[], formulas: readonly string[]): Record<string, Scalar> {
  const short = leaves.filter(
    ({ path, value }) =>
      String(value).length <= MOST_FIELD_CHARACTERS && !UNSLICED.test(path) && !formulas.includes(path),
  );
  return Object.fromEntries(short.slice(0, MOST_FIELDS).map(({ path, value }) => [path, value]));
}

/** Polynomials are expanded and sorted, except the one whose written form is the question. */
function keyOf({ episode: { target }, f, ruling, workings }: Examination): string | null {
  if (target === null || ruling.kind === "unchecked" || ruling.kind === "doubtful-target") return null;
  if (f !== undefined) return shortened(polynomialText(f));
  const parts = Object.entries(target.problem).map(([name, given]: [string, string | string[]]) => {
    if (typeof given !== "string") return `${name} ${given.join(", ")}`;
    const value = name === "expression" ? undefined : workings.value(given);
    const text = value?.ok ? polynomialText(value.value) : given.replace(/\s+/g, "").replaceAll("^", "**");
    return name === "polynomial" || name === "expression" ? ` ${text}` : `${name} ${text}`;
  });
  return shortened(
    `${target.task}:${parts
      .sort()
      .join("; ")
      .replace(/^(?! )/, " ")}`,
  );
}

/** The hash is 64-bit FNV-1a. */
function shortened(key: string): string {
  if (key.length <= MOST_KEY_CHARACTERS) return key;
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < key.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(key.charCodeAt(i))) * 0x100000001b3n);
  return `${key.slice(0, MOST_KEY_CHARACTERS)}… #${hash.toString(16)}`;
}
