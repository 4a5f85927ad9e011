import { type ComponentProps, type ReactNode, useId } from "react";
import styles from "./Field.module.css";

interface FieldProps {
  readonly label: ReactNode;
  readonly hint?: ReactNode;
  /** Puts the label beside the control, for toolbars and checkboxes. */
  readonly inline?: boolean;
  /** One control. */
  readonly children: ReactNode;
}

export function Field({ label, hint, inline, children }: FieldProps): ReactNode {
  return (
    <div className={styles.field}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child. */}
      <label className={inline ? styles.inline : styles.stacked}>
        <span className={styles.label}>{label}</span>
        {children}
      </label>
      {hint && <p className={styles.hint}>{hint}</p>}
    </div>
  );
}

/** `code` sets the text in the monospaced face, for expressions and URLs. */
type Code = { readonly code?: boolean };

const AS_TYPED = { spellCheck: false, autoCapitalize: "off", autoComplete: "off", autoCorrect: "off" } as const;

export function Input({ code, className = "", ...rest }: Code & ComponentProps<"input">): ReactNode {
  return <input className={`${styles.control} ${className}`} data-code={code} {...(code && AS_TYPED)} {...rest} />;
}

interface Growth {
  /** Lets the box grow with its text, from `rows` to this many. */
  readonly mostRows?: number;
}

export function TextArea({
  code,
  mostRows,
  className = "",
  ...rest
}: Code & Growth & ComponentProps<"textarea">): ReactNode {
  const height = (rows = 1): string => `calc(${rows}lh + 2 * var(--space-1) + 2px)`;
  const style =
    mostRows === undefined
      ? undefined
      : ({ fieldSizing: "content", minHeight: height(rest.rows), maxHeight: height(mostRows) } as const);
  return (
    <textarea
      className={`${styles.control} ${className}`}
      style={style}
      data-code={code}
      {...(code && AS_TYPED)}
      {...rest}
    />
  );
}

export interface Choices<Value extends string> {
  readonly value: Value;
  readonly options: readonly { readonly value: Value; readonly label: string }[];
  readonly onChange: (value: Value) => void;
  readonly disabled?: boolean;
}

export function Select<Value extends string>(props: Choices<Value> & { readonly "aria-label"?: string }): ReactNode {
  const { options, onChange, ...rest } = props;
  return (
    <select className={styles.control} onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A label that is a radio button all over. Its parent styles it, and must position it. */
export function RadioLabel({ children, ...input }: ComponentProps<"input">): ReactNode {
  return (
    <label>
      <input type="radio" className={styles.overlay} {...input} />
      {children}
    </label>
  );
}

/** A few choices, all in sight. */
export function Segmented<Value extends string>(props: Choices<Value> & { readonly label: string }): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.segmented} aria-label={props.label} disabled={props.disabled}>
      {props.options.map(({ value, label }) => (
        <RadioLabel key={value} name={name} checked={value === props.value} onChange={() => props.onChange(value)}>
          {label}
        </RadioLabel>
      ))}
    </fieldset>
  );
}
