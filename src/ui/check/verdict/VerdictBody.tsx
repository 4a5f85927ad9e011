import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Explanation } from "../../../check/explain";
import { Tex } from "../../components/Tex";
import { lighting } from "../pointing";
import { DifferenceView } from "./DifferenceView";
import { SummandMark } from "./SummandMark";
import styles from "./Verdict.module.css";

type Props = { readonly explanation: Explanation };

/** Everything that is said under a verdict's heading. `whose` is what the certificate is called. */
export function VerdictBody({ explanation, whose = "yours" }: Props & { readonly whose?: string }): ReactNode {
  const { verdict, links, difference, multiplier, summands, remainder } = explanation;
  if (verdict === "accepted") return <Identity explanation={explanation} />;
  const hasWrongLink = links.some(({ holds }) => !holds);
  const left = multiplier === undefined ? "f" : "M f";
  return (
    <>
      <Faults explanation={explanation} />
      {hasWrongLink && <Links explanation={explanation} />}
      {!hasWrongLink && links.length > 0 && difference && <p>Every link holds but the last, to the squares.</p>}
      {multiplier && !hasWrongLink && <Tex size="small" latex={`M = ${multiplier}`} />}
      {difference && hasWrongLink && (
        <DifferenceView difference={difference} names={["f", "\\text{this step}"]} whose="this step" />
      )}
      {difference && !hasWrongLink && (
        <DifferenceView difference={difference} names={[left, `\\text{${whose}}`]} whose={whose} summands={summands} />
      )}
      {remainder && !hasWrongLink && (
        <div>
          <p className={styles.aside}>Left to cover, after the well-formed summands</p>
          <Tex size="medium" latex={`${left} - \\text{squares so far} = ${remainder.latex}`} />
        </div>
      )}
    </>
  );
}

function Identity({ explanation: { target, identity, multiplier, multiplierMayVanish, links } }: Props): ReactNode {
  if (target === undefined) return null;
  const size = target.asWritten.length + (identity?.length ?? 0) > 180 ? "medium" : "large";
  const variables = target.variables.map(({ latex }) => latex).join(", ");
  const given = target.given.map(({ latex }) => `{${latex}}`).join(",\\allowbreak\\; ");
  return (
    <>
      <div className={styles.identity}>
        <Tex
          size={size}
          latex={multiplier === undefined ? target.asWritten : `${multiplier} \\cdot (${target.asWritten})`}
        />
        <Tex size={size} latex={`\\mathord{=}\\nobreak\\; ${identity}`} />
      </div>
      <p className={styles.conclusion}>
        {links.length > 0 && `All ${links.length + 1} links of the derivation hold. `}
        Both sides expand to the same polynomial, and no summand on the right is ever negative
        {given !== "" && " under the assumptions"}.{" "}
        {multiplier !== undefined &&
          (multiplierMayVanish
            ? "The multiplier is positive except at its zeros, which continuity covers. "
            : "The multiplier is always positive. ")}
        So <Tex latex="f \ge 0" />
        {variables !== "" && (
          <>
            {" "}
            for all real <Tex latex={variables} />
          </>
        )}
        {given !== "" && (
          <>
            {" "}
            with <Tex latex={given} />
          </>
        )}
        .
      </p>
    </>
  );
}

const LIKELY_FIX: Partial<Record<string, string>> = {
  "odd-power": "Nothing is factored for you: a square counts only when it is written as one.",
  "negative-weight": "A subtracted square can make the sum negative, so the identity would prove nothing.",
};

function Faults({ explanation: { summands, fault } }: Props): ReactNode {
  if (fault === undefined) return null;
  const faulty = summands.flatMap((summand, index) =>
    summand.fault ? { ...summand, fault: summand.fault, index } : [],
  );
  const isListed = faulty.some((summand) => summand.fault.message === fault.message);
  return (
    <>
      {!isListed && <p {...lighting([fault])}>{fault.message}</p>}
      {faulty.length > 0 && (
        <ul className={styles.faults}>
          {faulty.map((summand) => (
            <li key={summand.index} {...lighting([summand])}>
              <SummandMark index={summand.index} />
              <div>
                <Tex size="medium" latex={summand.latex} />
                <p>
                  {summand.fault.message}
                  {summand.fault.reason === "odd-power" && (
                    <>
                      {" "}
                      Look at <code>{summand.fault.culprit}</code>.
                    </>
                  )}
                </p>
              </div>
            </li>
          ))}
        </ul>
      )}
      {LIKELY_FIX[fault.reason] && <p className={styles.aside}>{LIKELY_FIX[fault.reason]}</p>}
    </>
  );
}

const MOST_LINKS = 12;

/** The derivation up to its first wrong link. Later steps may follow rightly from the wrong one, so they aren't judged. */
function Links({ explanation: { links } }: Props): ReactNode {
  const wrong = links.findIndex(({ holds }) => !holds);
  return (
    <ol className={styles.links}>
      {links.slice(Math.max(0, wrong + 1 - MOST_LINKS), wrong + 1).map((link, index) => (
        <li key={index} data-tone={link.holds ? "verified" : "identity"} {...lighting([link])}>
          {link.holds ? <Check aria-label="Holds" /> : <X aria-label="Wrong" />}
          <Tex size="small" latex={`${index === 0 ? "f" : "\\phantom{f}"} = ${link.latex}`} />
        </li>
      ))}
    </ol>
  );
}
