import type { Polynomial } from "../algebra/polynomial";
import { isLiteralObject, type Literal, readLiteral } from "../chat/literal";
import { type Judgement, judgeStrictText } from "../proving/paper-rule";
import { lastAnswer } from "./answer";
import { pointFault } from "./counterexample";

/** What a player says as it ends an SOS episode (appendix D). */
export interface TerminalObject {
  readonly kind: "object";
  /** False when `success` or `is_sos` is. */
  readonly claimsSuccess: boolean;
  readonly saysNotSos: boolean;
  /** The text of `SOSPolynomial`. It may be empty when success is not claimed. */
  readonly certificate: string;
  /** Where the player says that f is negative, as written. Only with `saysNotSos`. */
  readonly point?: Literal;
  readonly attemptsUsed?: number;
  readonly reason?: string;
}

export type Terminal =
  TerminalObject | { readonly kind: "absent" } | { readonly kind: "malformed"; readonly message: string };

export type TerminalVerdict =
  /** With a judgement when the player gave a certificate without claiming it: it may be valid all the same. */
  | { readonly outcome: "premature"; readonly judgement?: Judgement }
  /** Without a judgement when the object itself is malformed. */
  | { readonly outcome: "structural"; readonly judgement?: Judgement }
  /** Without a judgement when the answer is a point at which f is negative. */
  | { readonly outcome: "verified"; readonly judgement?: Judgement }
  | { readonly outcome: "identity"; readonly judgement: Judgement };

/** The terminal object of one reply. */
export function readTerminal(response: string): Terminal {
  const payload = lastAnswer(response);
  return payload === undefined ? { kind: "absent" } : terminalIn(payload);
}

/** The terminal object in what a wrapper held. */
export function terminalIn(payload: string): Terminal {
  const reading = readLiteral(payload);
  if (reading.ok) return terminalOf(reading.value);
  return malformed(`The answer is not a JSON object: ${reading.message} (character ${reading.at + 1}).`);
}

/** Only `success` and `SOSPolynomial` are needed: the other fields don't bear on the mathematics. */
export function terminalOf(value: Literal): Terminal {
  if (!isLiteralObject(value)) return malformed("The answer is not a JSON object.");
  const { success, is_sos: isSos, attempts_used: attempts, SOSPolynomial: certificate, reason, point } = value;
  const claimsSuccess = success !== false && isSos !== false;
  if (claimsSuccess) {
    if (success !== true) return malformed('"success" must be true or false.');
    if (isSos !== true && isSos !== undefined) return malformed('"is_sos" must be true or false.');
    if (typeof certificate !== "string") return malformed('"SOSPolynomial" must be a string.');
  }
  return {
    kind: "object",
    claimsSuccess,
    saysNotSos: isSos === false,
    certificate: typeof certificate === "string" ? certificate : "",
    ...(isSos === false && isOffered(point) && { point }),
    attemptsUsed: typeof attempts === "number" ? attempts : undefined,
    reason: typeof reason === "string" ? reason : undefined,
  };
}

export function judgeTerminal(f: Polynomial, terminal: Terminal): TerminalVerdict {
  if (terminal.kind !== "object") return { outcome: terminal.kind === "absent" ? "premature" : "structural" };
  if (terminal.point !== undefined && pointFault(f, terminal.point) === undefined) return { outcome: "verified" };
  if (!terminal.claimsSuccess && terminal.certificate.trim() === "") return { outcome: "premature" };
  const judgement = judgeStrictText(f, terminal.certificate);
  if (!terminal.claimsSuccess) return { outcome: "premature", judgement };
  if (judgement.kind === "accepted") return { outcome: "verified", judgement };
  return { outcome: judgement.kind === "identity" ? "identity" : "structural", judgement };
}

function isOffered(point: Literal | undefined): boolean {
  return (
    point !== undefined &&
    point !== null &&
    point !== "" &&
    !(isLiteralObject(point) && Object.keys(point).length === 0)
  );
}

function malformed(message: string): Terminal {
  return { kind: "malformed", message };
}
