// Appendix E's simulated traces. The search is staged from the hidden certificate, but every result is computed.
import { factor } from "../algebra/factor/factor";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { expandSquares, type Square } from "../proving/certificate/squares";
import { collectedText, factorizationText } from "../syntax/print/normal-forms";
import { polynomialText, squaresText } from "../syntax/print/text";
import { parseStrict } from "../syntax/strict/read";
import { wrapAnswer } from "./answer";
import type { Level } from "./problem";
import { resample } from "./sampler";
import { sosPrompt } from "./sos";
import type { SosInstance } from "./sos-generator";
import { terminalText } from "./terminal-text";

export interface TrainingMessage {
  readonly role: "user" | "assistant";
  readonly content: string;
}

const MEANS =
  "To compute, write one Python expression between <python> and </python> and wait for its result. " +
  "The polynomial is f, and expand, collect and factor are defined.";

/** A long polynomial gets no detours, so that its trace fits the paper's 2,048 tokens. */
const LONG_POLYNOMIAL = 450;

/** A mistake in square number `index`, and the words that put it right. */
interface Slip {
  readonly index: number;
  /** Absent when the square is left out. */
  readonly square?: Square;
  readonly mend: string;
}

/** Results come back as user turns: the loss masks those, and no chat template drops them. */
export function sosTrace(
  random: Random,
  { problem, target: f, hidden }: SosInstance,
  level?: Level,
): TrainingMessage[] {
  const messages: TrainingMessage[] = [{ role: "user", content: sosPrompt(problem, level, MEANS) }];
  const run = (words: string, snippet: string, result: string): void => {
    messages.push(
      { role: "assistant", content: `${words}\n<python>${snippet}</python>` },
      { role: "user", content: `<result>${result}</result>` },
    );
  };
  const isShort = problem.polynomial.length < LONG_POLYNOMIAL;

  if (hidden.length === 1) {
    run("First I see whether f factors.", "factor(f)", factorizationText(factor(f)));
  } else if (isShort && f.variables.length > 1 && random.integer(0, 1) === 0) {
    const name = random.pick(f.variables);
    run(`First I group f by powers of ${name}.`, `collect(f, ${name})`, collectedText(f, name));
  }

  const count = Math.min(random.pick([0, 0, 0, 1, 1, 2]), isShort ? 2 : 1);
  const indices = random.shuffled([...hidden.keys()]).slice(0, count);
  const slips = indices.map((index, i) => slipIn(random, hidden[index], index, i === 0 && hidden.length > 1));
  const forgetsStar = isShort && random.integer(1, 8) === 1;
  let words = `f has degree ${P.degree(f)}, so I try squares of polynomials of degree at most ${P.degree(f) / 2}.`;
  for (let attempt = 1; ; attempt++) {
    const open = slips.slice(attempt - 1);
    const squares = hidden.flatMap((square, index) => {
      const slip = open.find((each) => each.index === index);
      return slip === undefined ? square : (slip.square ?? []);
    });
    const certificate = squaresText(squares);
    const difference = `f - (${certificate})`;

    if (attempt === 1 && forgetsStar) {
      const mistyped = difference.replace(/(\d)\*([a-z])/, "$1$2");
      const reading = parseStrict(mistyped);
      if (!reading.ok) {
        run(words, `expand(${mistyped})`, `SyntaxError: ${reading.refusal.message}`);
        words = "I left out a *. Once more.";
      }
    }

    const residual = P.subtract(f, expandSquares(squares));
    run(words, `expand(${difference})`, polynomialText(residual));
    if (P.isZero(residual)) {
      const answer = wrapAnswer(terminalText(certificate, attempt));
      return [...messages, { role: "assistant", content: `The difference is zero.\n${answer}` }];
    }
    words = `The difference is not zero. ${open[0].mend}`;
  }
}

function slipIn(random: Random, square: Square, index: number, mayOmit: boolean): Slip {
  const { weight, base } = square;
  const right = squaresText([square]);
  const kind = random.pick(["weight", ...(mayOmit ? ["omit"] : []), ...(base.terms.length > 1 ? ["sign"] : [])]);
  if (kind === "omit") return { index, mend: `A square is missing: I add ${right}.` };
  if (kind === "sign") {
    const flipped = P.fromTerms(base.variables, [random.pick(base.terms.slice(1))]);
    const wrong = { weight, base: P.subtract(base, P.scale(flipped, Q.of(2))) };
    return { index, square: wrong, mend: `A cross term has the wrong sign: I use ${right} instead.` };
  }
  const other = resample(
    () => Q.of(random.integer(1, 10)),
    (drawn) => !Q.equals(drawn, weight),
  );
  return { index, square: { weight: other, base }, mend: `A weight is off: I use ${right} instead.` };
}
