import { CornerDownRight } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Purpose } from "../../../harness/strict-form";
import type { Problem } from "../../../tasks/problem";
import { Button } from "../../components/Button";
import { TextArea } from "../../components/Field";
import { Tex } from "../../components/Tex";
import { useHandwriting } from "../../tasks/handwriting";
import styles from "./ExpressionField.module.css";

interface ExpressionFieldProps {
  readonly label: string;
  /** For one of several, whose placeholder would not tell them apart once filled. */
  readonly showsLabel?: boolean;
  readonly target: Problem;
  readonly purpose?: Purpose;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Whether the owner makes the text strict by itself, so that no button is needed. */
  readonly isRewrittenLater?: boolean;
  /** Long expressions that a click puts in at the cursor. */
  readonly snippets?: readonly { readonly label: string; readonly text: string }[];
}

/** An expression for the problem, with how it reads. In a form, Enter submits. */
export function ExpressionField({
  label,
  showsLabel,
  target,
  purpose,
  value,
  onChange,
  isRewrittenLater,
  snippets = [],
}: ExpressionFieldProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const { latex, makeStrict } = useHandwriting(value, target, onChange, purpose);
  const insert = (text: string): void => {
    const element = area.current;
    if (element === null) return;
    element.setRangeText(value.trim() === "" ? text : `(${text})`, element.selectionStart, element.selectionEnd, "end");
    element.focus();
    onChange(element.value);
  };
  return (
    <div className={styles.field}>
      {showsLabel && <span className={styles.label}>{label}</span>}
      <TextArea
        ref={area}
        code
        rows={2}
        mostRows={6}
        aria-label={label}
        placeholder={showsLabel ? undefined : label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          const { form } = event.currentTarget;
          if (form === null || event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (!event.repeat) form.requestSubmit();
        }}
      />
      <div className={styles.under}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard. */}
        <section className={styles.reading} aria-label={`${label} as read`} tabIndex={0}>
          {latex ? (
            <Tex latex={latex} />
          ) : (
            <span>
              {value.trim() === "" ? "Write as in " : "Can’t be read yet. Write as in "}
              <code>{isRewrittenLater ? "2(x - y)^2" : "2*(x - y)**2"}</code>
            </span>
          )}
        </section>
        {!isRewrittenLater && makeStrict}
        {snippets.map((snippet) => (
          <Button
            key={snippet.label}
            variant="quiet"
            icon={CornerDownRight}
            title={`Insert ${snippet.label}`}
            onClick={() => insert(snippet.text)}
          >
            <span className="visually-hidden">Insert </span>
            {snippet.label}
          </Button>
        ))}
      </div>
    </div>
  );
}
