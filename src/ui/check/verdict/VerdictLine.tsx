import { ArrowDown } from "lucide-react";
import { type ReactNode, useRef, useSyncExternalStore } from "react";
import { distanceOutOfSight, watchSight } from "../../components/in-sight";
import type { Checked } from "../useExplanation";
import { draftHeading } from "./heading";
import styles from "./Verdict.module.css";

/**
 * In one column the verdict is below the fold, so its heading is repeated under the certificate, and leads to it. While
 * one types with that place out of sight, it stands at the top of the screen.
 */
export function VerdictLine({ checked }: { readonly checked: Checked }): ReactNode {
  const { tone, icon: Icon, title } = draftHeading(checked);
  const place = useRef<HTMLDivElement>(null);
  const top = useSyncExternalStore(watchSight, () =>
    place.current && distanceOutOfSight(place.current.getBoundingClientRect()) !== 0
      ? (visualViewport?.offsetTop ?? 0)
      : undefined,
  );
  return (
    <div ref={place} className={styles.linePlace} data-away={top !== undefined}>
      <button
        type="button"
        className={styles.line}
        style={{ top }}
        data-tone={tone}
        // If the press took the focus, the line would go back to its place before the click.
        onMouseDown={(event) => event.preventDefault()}
        onClick={({ currentTarget }) => {
          currentTarget.focus({ preventScroll: true });
          document.querySelector("[aria-label=Verdict]")?.scrollIntoView({ block: "start" });
        }}
      >
        <Icon aria-hidden />
        <span>{title}</span>
        <ArrowDown aria-hidden />
      </button>
    </div>
  );
}
