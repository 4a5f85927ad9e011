import { CircleHelp, Lightbulb, MoveDown, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding, ShownWitness } from "../../explain/assist/finding";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { Tex } from "../components/Tex";
import styles from "./CheckScreen.module.css";
import { CounterexampleNotice } from "./CounterexampleNotice";
import { replaceDraft } from "./draft";
import { Words } from "./verdict/Words";

export function FindingNotice({ finding }: { readonly finding: Finding }): ReactNode {
  switch (finding.kind) {
    case "proved":
      return (
        finding.witness && (
          <Notice tone="accent">
            <strong>Nonnegative, but not a sum of squares.</strong> The proof above needs its denominator.
            <WitnessDetails witness={finding.witness} />
          </Notice>
        )
      );
    case "other-proof":
      return (
        <Notice
          tone="accent"
          icon={Lightbulb}
          actions={<Button onClick={() => replaceDraft(finding.rewrite, "Certificate written")}>Use it instead</Button>}
        >
          No way was found to go on from what you wrote, but there is another proof.
        </Notice>
      );
    case "negative":
      return <CounterexampleNotice counterexample={finding.counterexample} />;
    case "dead-end":
      return (
        <Notice tone="warning" icon={OctagonX}>
          <strong>These squares can’t be completed.</strong> <Words sentence={finding.sentence} />
        </Notice>
      );
    case "hint":
      return <Hint hint={finding} />;
    case "bound":
      return <Bound bound={finding} />;
    case "unknown":
      return (
        <Notice icon={CircleHelp}>
          {finding.message}
          {finding.witness && <WitnessDetails witness={finding.witness} />}
        </Notice>
      );
  }
}

function Hint({ hint }: { readonly hint: Finding & { kind: "hint" } }): ReactNode {
  const take = (
    <Button onClick={() => replaceDraft({ certificate: hint.certificate }, "Hint taken")}>
      {hint.restarts ? "Start with it" : "Add it"}
    </Button>
  );
  return (
    <Notice tone="accent" icon={Lightbulb} actions={take}>
      {hint.restarts && "No short way was found to go on from what you wrote. "}
      <Words sentence={hint.sentence} />{" "}
      {hint.left === 0 ? "That is all it takes." : `After it, ${hint.left} more will do.`}
    </Notice>
  );
}

function Bound({ bound: { bound, sentence, rewrite } }: { readonly bound: Finding & { kind: "bound" } }): ReactNode {
  const show = rewrite && (
    <Button onClick={() => replaceDraft(rewrite, "Bound and proof written")}>Show its proof</Button>
  );
  return (
    <Notice tone="accent" icon={MoveDown} actions={show}>
      <Tex size="medium" latex={bound.latex} />
      <Words sentence={sentence} />
    </Notice>
  );
}

function WitnessDetails({ witness: { values, atF } }: { readonly witness: ShownWitness }): ReactNode {
  return (
    <details className={styles.witness}>
      <summary>Why no sum of squares exists</summary>
      <p>
        Take the linear map <Tex latex="L" /> with these values, and 0 on other monomials. Its moment matrix is positive
        semidefinite, checked exactly, so <Tex latex="L(p^2) \ge 0" /> for every <Tex latex="p" /> that could occur. Yet{" "}
        <Tex latex={`L(f) = ${atF.latex}.`} />
      </p>
      <Tex
        size="small"
        latex={values
          .map(({ monomial, value }) => `{L(${monomial.latex}) = ${value.latex}}`)
          .join(",\\allowbreak\\quad ")}
      />
    </details>
  );
}
