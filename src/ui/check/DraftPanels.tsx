import { type ReactNode, useMemo } from "react";
import { sentenceText } from "../../explain/plain-text";
import type { Box } from "../../syntax/typed/statement/statement";
import { Input, Segmented } from "../components/Field";
import { Panel } from "../components/Panel";
import styles from "./CheckScreen.module.css";
import { editDraft } from "./draft";
import { ExpressionEditor, type Marker } from "./editor/ExpressionEditor";
import type { Draft } from "./link";
import { ReadAs, ReadGiven, ReadSummands, ReadTarget } from "./ReadAs";
import type { Checked } from "./useExplanation";
import { VerdictLine } from "./verdict/VerdictLine";

interface Props {
  readonly draft: Draft;
  readonly checked: Checked;
}

function useMarkers({ explanation, stale }: Checked, box: Box): Marker[] {
  return useMemo(() => {
    if (explanation === undefined || stale) return [];
    const { fault, summands, steps, heading } = explanation;
    const summandFaults = summands.flatMap((summand) => (summand.fault ? { ...summand.fault, box: summand.box } : []));
    const isListed = summandFaults.some(({ span }) => span.start === fault?.span.start);
    const faults = [
      ...(fault && fault.reason !== "empty" && heading.sort !== "open" && !isListed ? [fault] : []),
      ...summandFaults,
    ];
    return [...faults, ...steps.map(({ says, ...step }) => ({ ...step, message: says && sentenceText(says) }))].filter(
      (marker) => marker.box === box,
    );
  }, [explanation, stale, box]);
}

const SYNTAXES = [
  { value: "typed", label: "As people write" },
  { value: "strict", label: "Strict" },
] as const;

export function PolynomialPanel({ draft, checked }: Props): ReactNode {
  const { explanation } = checked;
  const syntax = (
    <Segmented
      label="Syntax"
      value={draft.strict ? "strict" : "typed"}
      options={SYNTAXES}
      onChange={(value) => editDraft({ strict: value === "strict" })}
    />
  );
  return (
    <Panel title="Claim" actions={syntax}>
      <ExpressionEditor
        box="polynomial"
        label="Claim"
        placeholder={draft.strict ? "x**2 - 2*x*y + 2*y**2" : "x^2 - 2xy + 2y^2, an inequality, or a whole problem"}
        value={draft.polynomial}
        onChange={(polynomial) => editDraft({ polynomial })}
        markers={useMarkers(checked, "polynomial")}
      />
      <ReadAs caption="Read as">{explanation && <ReadTarget explanation={explanation} />}</ReadAs>
      {draft.strict ? (
        <p className={styles.hint}>
          The paper’s syntax, by which episodes are graded: every <code>*</code> written out, no decimals, no
          assumptions.
        </p>
      ) : (
        <ReadAs caption="Given">
          <Input
            code
            className={styles.given}
            aria-label="Given"
            placeholder="Optional: a, b, c >= 0; a + b + c = 1"
            value={draft.given}
            onChange={(event) => editDraft({ given: event.target.value })}
          />
          {explanation && <ReadGiven explanation={explanation} />}
        </ReadAs>
      )}
    </Panel>
  );
}

export function CertificatePanel({
  draft,
  checked,
  actions,
  children,
}: Props & { readonly actions: ReactNode; readonly children: ReactNode }): ReactNode {
  const { explanation } = checked;
  return (
    <Panel title="Certificate" actions={actions}>
      <ExpressionEditor
        box="certificate"
        label="Certificate"
        placeholder={draft.strict ? "(x - y)**2 + y**2" : "(x - y)^2 + y^2, or a proof in steps"}
        value={draft.certificate}
        onChange={(certificate) => editDraft({ certificate })}
        markers={useMarkers(checked, "certificate")}
      />
      <VerdictLine checked={checked} />
      {(explanation?.summands.length !== 0 || explanation.steps.length === 0) && (
        <ReadAs caption="Read as">{explanation && <ReadSummands explanation={explanation} />}</ReadAs>
      )}
      {children}
    </Panel>
  );
}
