import { ArrowDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Checked } from "../useExplanation";
import { draftHeading } from "./heading";
import styles from "./Verdict.module.css";

/** In one column the verdict is below the fold, so its heading is repeated under the certificate, and leads to it. */
export function VerdictLine({ checked }: { readonly checked: Checked }): ReactNode {
  const { tone, icon: Icon, title } = draftHeading(checked);
  const show = (): void => document.querySelector("[aria-label=Verdict]")?.scrollIntoView({ block: "start" });
  return (
    <button type="button" className={styles.line} data-tone={tone} onClick={show}>
      <Icon aria-hidden />
      <span>{title}</span>
      <ArrowDown aria-hidden />
    </button>
  );
}
