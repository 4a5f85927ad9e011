import type { Goal } from "../../explain/assist/assist";
import type { Finding } from "../../explain/assist/finding";
import type { Rewrite } from "../../explain/rewrite";
import type { Submission } from "../../proving/verdict";
import type { Lane } from "../../solver/strategies/plan";
import { runJob } from "../engine";

const SEARCH_SECONDS = 20;

/** The solver stops itself at its limit, so the hard limit only catches a step that runs long. */
const HARD_SECONDS = SEARCH_SECONDS + 10;

/** Most searches are over sooner than a second worker would start. */
const ALONE_MS = 300;

export interface Listeners {
  readonly onProgress: (message: string) => void;
  /** A verified proof, while the search for a shorter one goes on. */
  readonly onProof: (rewrite: Rewrite) => void;
}

/** Where there are cores for it, two workers share the strategies for a proof, and the first to settle the claim ends the other. */
export async function search(
  goal: Goal,
  submission: Submission,
  listeners: Listeners,
  signal: AbortSignal,
): Promise<Finding> {
  const loser = new AbortController();
  const run = (lane: Lane | undefined, { onProgress, onProof }: Listeners): Promise<Finding> =>
    runJob("assist", [goal, submission, SEARCH_SECONDS, onProgress, onProof, lane], {
      pool: "search",
      seconds: HARD_SECONDS,
      signal: AbortSignal.any([signal, loser.signal]),
    }).catch((error: Error): Finding => ({ kind: "unknown", message: error.message }));
  if (goal !== "find" || submission.strict || navigator.hardwareConcurrency < 4) return run(undefined, listeners);

  const direct = run("direct", listeners);
  const early = await Promise.race([direct, new Promise<undefined>((resolve) => setTimeout(resolve, ALONE_MS))]);
  if (early !== undefined && early.kind !== "unknown") return early;
  const indirect = run("indirect", { ...listeners, onProgress: () => undefined });
  const settled = await Promise.race([
    direct.then(async (finding) => (finding.kind === "unknown" ? ((await ifSettled(indirect)) ?? finding) : finding)),
    ifSettled(indirect).then((finding) => finding ?? direct),
  ]);
  loser.abort();
  return settled;
}

async function ifSettled(pending: Promise<Finding>): Promise<Finding | undefined> {
  const finding = await pending;
  return finding.kind === "unknown" ? undefined : finding;
}
