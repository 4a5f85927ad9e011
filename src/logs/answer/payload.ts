import { strictSpelling } from "../../syntax/print/tree-text";
import { parseStrict } from "../../syntax/strict/read";
import { readTypedCertificate } from "../../syntax/typed/formula";
import type { Terminal } from "../../tasks/terminal";
import { looksNonlinear } from "../formulas";
import type { Equated } from "./chain";
import { OTHER_THAN_F, saysNotSos, withdraws } from "./reply";

/** Words that present a formula, with none among them that would deny it or take a part of it. */
const LEAD =
  /^(?![^:]*\b(?:not|no|never|minus|plus|times|half|twice|root|negative)\b|[^:]*n't)[A-Za-z]{2}[A-Za-z ,'-]{0,120}?(?::|\b(?:is|as|equals)\b:?)\s*/i;

/** A sentence or an aside after the formula. */
const REMARK =
  /(?:(?<=[\w)}$²`*])[.;,]\s+(?![^\n]*\b(?:subtract|add|minus|plus|multiply|divide)\b)(?:[A-Z][a-z]+ |I |which |since |as )|\s+\((?!times|minus|plus|divided|squared|doubled|halved|multiplied)(?=[A-Za-z]{4,}[ )])|\s+[✓✔✅∎□]).*$/s;

/** A bracket that is squared, which an expanded polynomial lacks. */
const SQUARED = /[)\]]\s*(?:\^|\*\*|²)/;

export type Claim = Equated & { readonly terminal: Terminal };

/**
 * A bare certificate as the terminal object that claims it, in strict syntax, so that one rule judges every answer.
 * Words with no formula are a way of giving up.
 */
export function claimOf(payload: string, variables: readonly string[], isStrict: boolean): Claim {
  const whole = unwrapped(unwrapped(payload).replace(LEAD, "").replace(REMARK, ""));
  const terminal = terminalOf(payload, certificateSideOf(whole), variables, isStrict);
  const isPlain = terminal.kind === "object" && terminal.certificate === whole;
  return { terminal, formula: isPlain ? undefined : whole };
}

function terminalOf(payload: string, text: string, variables: readonly string[], isStrict: boolean): Terminal {
  const words = text.replace(/\\(?:text|mathrm)\w*/g, "");
  const isProse =
    /^\W*(?:n\/a|no|none|null)?\W*$/i.test(words) || (/(?<![\\\w])[A-Za-z]{3,}/.test(words) && !looksNonlinear(words));
  const claim = { kind: "object", claimsSuccess: !withdraws(payload), saysNotSos: saysNotSos(payload) } as const;
  if (isProse || (!claim.claimsSuccess && !SQUARED.test(text)))
    return { ...claim, claimsSuccess: false, certificate: "" };
  if (!variables.includes("f") && OTHER_THAN_F.test(text.slice(0, Math.min(200, text.indexOf("=") + 1)))) {
    return { kind: "malformed", message: "The answer's left side is not f itself." };
  }
  if (isStrict) return { ...claim, certificate: text };

  // A name that the target lacks, as in 2*xy, is no variable of its own.
  const isPlain = parseStrict(text).ok && (text.match(/[A-Za-z]\w*/g) ?? []).every((name) => variables.includes(name));
  if (isPlain) return { ...claim, certificate: text };
  const tree = readTypedCertificate(text, variables);
  const certificate = tree.ok ? strictSpelling(tree.value) : undefined;
  if (certificate !== undefined) return { ...claim, certificate };
  const cause = tree.ok ? "It holds a root, and a certificate has rational numbers only." : tree.refusal.message;
  return { kind: "malformed", message: `The answer can't be read as a polynomial. ${cause}` };
}

/** "squares = f" says what "f = squares" does, and the reader takes the last side. */
function certificateSideOf(text: string): string {
  const sides = text.split(/(?<![<>!])=/);
  const isReversed =
    sides.length === 2 && SQUARED.test(sides[0]) && !SQUARED.test(sides[1]) && /[A-Za-z]/.test(sides[1]);
  return isReversed ? unwrapped(sides[0].replace(/^\s*(?:\$+|\\[[(])/, "")) : text;
}

/** Without bold, quotes, a fence, the marks of mathematics and a full stop. */
function unwrapped(text: string, layers = 5): string {
  const trimmed = text.trim().replace(/(?<!\.)\.$/, "");
  const pair =
    /^(?:\*\*(.*)\*\*|```\w*\n(.*)```|`([^`]*)`|\$+([^$]*)\$+|\\\[(.*)\\\]|\\\((.*)\\\)|"([^"]*)"|'([^']*)')$/s.exec(
      trimmed,
    );
  // The bold of a whole line ends after the payload.
  return pair === null || layers === 0 ? trimmed.replace(/\*\*$/, "") : unwrapped(pair.slice(1).join(""), layers - 1);
}
