import type { ReactNode } from "react";
import { Loading } from "../components/EmptyState";
import { Notice } from "../components/Notice";
import { useJob } from "../engine";
import { ReadSummands } from "./ReadAs";
import { RepairNotice } from "./verdict/RepairNotice";
import { VerdictBody } from "./verdict/VerdictBody";
import { headingOf, VerdictCard } from "./verdict/VerdictCard";

interface Props {
  readonly polynomial: string;
  readonly certificate: string;
}

/** The paper's strict verdict on an episode's answer, explained as on the Check screen. */
export function CertificateVerdict({ polynomial, certificate }: Props): ReactNode {
  const submission = { polynomial, certificate, strict: true };
  const { data: explanation, error } = useJob("explain", [submission]);
  const { data: repair } = useJob("repair", explanation?.verdict === "identity" ? [submission] : undefined);
  if (error) return <Notice tone="warning">This answer could not be checked. {error.message}</Notice>;
  if (explanation === undefined) return <Loading>Checking…</Loading>;
  return (
    <VerdictCard heading={headingOf(explanation)}>
      {explanation.verdict !== "accepted" && <ReadSummands explanation={explanation} />}
      <VerdictBody explanation={explanation} whose="the answer" />
      {repair && <RepairNotice repair={repair} />}
    </VerdictCard>
  );
}
