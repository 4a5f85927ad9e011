import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Kind, Outcome } from "../../episode/outcome";
import { outcomeOf } from "../../harness/result";
import type { Square } from "../../proving/certificate/squares";
import type { Judgement } from "../../proving/paper-rule";
import { type Diagnosis, diagnose } from "../../solver/plain/nearest-squares";
import type { Graded } from "../../tasks/grade";
import { judgeTerminal, type Terminal } from "../../tasks/terminal";
import { marked, quoted } from "./quoted";

/** An outcome with its reason, as a kind and in words. */
export interface Ruling {
  readonly outcome: Outcome;
  readonly kind: Kind | null;
  readonly diagnosis: string;
  readonly judgement?: Judgement;
}

/** The ruling on an SOS answer that is there. Finding the kind of an identity failure is left to the audit. */
export function ruleOnTerminal(f: Polynomial, terminal: Terminal, findsKind: boolean): Ruling {
  const { outcome, judgement } = judgeTerminal(f, terminal);
  const ruling = (kind: Kind | null, diagnosis: string): Ruling => ({ outcome, kind, diagnosis, judgement });
  if (terminal.kind === "malformed") return ruling("malformed-answer", terminal.message);
  if (outcome === "verified" && judgement === undefined) return ruling(null, "“f” is negative at the player's point.");
  if (outcome === "premature" || judgement === undefined) {
    const despite = judgement?.kind === "accepted" ? " The certificate that it gave is valid all the same." : "";
    return terminal.kind === "object" && terminal.saysNotSos
      ? ruling("said-not-sos", `The player said that “f” is not a sum of squares.${despite}`)
      : ruling("gave-up", `The player gave up.${despite}`);
  }
  if (judgement.kind === "accepted") {
    return ruling(null, "The certificate expands to f exactly.");
  }
  if (judgement.kind !== "identity") {
    const { reason, message } = judgement.fault;
    // The paper's rule has none of the faults that only a written proof can have.
    return ruling(
      reason === "ambiguous" || reason === "multiplier" || reason === "not-strict" || reason === "indefinite"
        ? "syntax"
        : reason,
      message,
    );
  }
  const gap = `The residual, “f” minus the certificate, is ${quoted(judgement.residual)}.`;
  if (!findsKind) return ruling(null, gap);
  const [kind, cause] = identityCause(diagnose(f, judgement.squares), judgement.squares);
  return ruling(kind, `${cause} ${gap}`);
}

function identityCause(diagnosis: Diagnosis, squares: readonly Square[]): [Kind, string] {
  switch (diagnosis.kind) {
    case "weights": {
      const changes = diagnosis.changed.map(
        (j) =>
          `weight ${j + 1} should be ${marked(Q.toText(diagnosis.repaired[j].weight))}, not ${marked(Q.toText(squares[j].weight))}`,
      );
      const which = changes.length > 3 ? `${changes.length} weights are wrong` : changes.join("; ");
      return ["wrong-weights", `The squares are right, but ${which}.`];
    }
    case "sign":
    case "coefficient": {
      const { index, from, to } = diagnosis;
      const change = P.isZero(from)
        ? `lacks the term ${quoted(to)}`
        : `has ${quoted(from)} where it should have ${P.isZero(to) ? "no such term" : quoted(to)}`;
      return [`one-${diagnosis.kind}`, `Square ${index + 1} ${change}.`];
    }
    case "missing-square": {
      const { weight, base } = diagnosis.square;
      return [
        "missing-square",
        `One square is missing: that of ${quoted(base)}, with weight ${marked(Q.toText(weight))}.`,
      ];
    }
    case "extra-square":
      return ["extra-square", `Square ${diagnosis.index + 1} is one too many: the rest are a certificate.`];
    case "far-off":
      return ["far-off", "No single change, and no new weights, make these squares right."];
  }
}

/** A direct task has the same classes: no answer, the wrong value, or the wrong form. */
export function ruleOnGrade(graded: Graded): Ruling {
  const { failed } = graded;
  if (failed === undefined) return { outcome: "verified", kind: null, diagnosis: "The answer passes every check." };
  const diagnosis =
    failed.name === "identity" ? "It has the wrong value." : (failed.detail ?? `It fails a check: ${failed.label}.`);
  return { outcome: outcomeOf(graded), kind: "failed-check", diagnosis };
}
