import type { Leaf } from "../../logs/metadata";

const SUCCESS_NAMES = /^(?:success|(?:is_)?(?:correct|verified|accepted|solved|passed)|acc|accuracy|resolved)$/;
const REWARD_NAMES = /^(?:(?:total_|final_)?reward|score)$/;
const SCORER_PATH = /^scores\.[^.]+\.value$/;

/** Why the log's own score is at odds with the verifier, if it is. Partial rewards claim nothing. */
export function contradiction(leaves: readonly Leaf[], isVerified: boolean): string | undefined {
  const isWrong = (leaf: Leaf): boolean => claimOf(leaf) === !isVerified;
  // One of several scorers may judge something else, such as the format, so they only count when all agree.
  const scorers = leaves.filter(({ path }) => SCORER_PATH.test(path));
  const named = leaves.filter(
    ({ name, path }) => (SUCCESS_NAMES.test(name) || REWARD_NAMES.test(name)) && isAboutEpisode(path),
  );
  const wrong = named.find(isWrong) ?? (scorers.every(isWrong) ? scorers[0] : undefined);
  if (wrong === undefined) return undefined;
  const verdict = isVerified ? "accepts the answer" : "accepts no final answer";
  return `The log says ${wrong.path} = ${wrong.value}, but the verifier ${verdict}.`;
}

function isAboutEpisode(path: string): boolean {
  return !path.includes(".") || /^(?:metadata|meta|info|metrics|result)\.[^.]+$/.test(path);
}

/** A full reward is 1, or up to 2 with A21's shaping, or 100 on a scale of percent. */
function claimOf({ value }: Leaf): boolean | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return value <= 0 ? false : (value >= 1 && value <= 2) || value === 100 || undefined;
  return /^(?:C|true|correct)$/i.test(value) ? true : /^(?:I|N|false|incorrect)$/i.test(value) ? false : undefined;
}
