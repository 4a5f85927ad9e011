import type { ComponentProps, ReactNode } from "react";
import { useJob } from "../engine";
import styles from "./Formula.module.css";
import { Tex } from "./Tex";

interface FormulaProps extends Pick<ComponentProps<typeof Tex>, "size"> {
  /** An expression in strict syntax, from anywhere. */
  readonly text: string;
}

/** Typesets an expression as written. Text that doesn't parse is shown as it is. */
export function Formula({ text, size }: FormulaProps): ReactNode {
  const { data: latex, isPending } = useJob("typeset", [text]);
  if (typeof latex === "string") return <Tex latex={latex} size={size} />;
  return (
    <code className={styles.raw} data-block={size !== undefined} data-pending={isPending}>
      {text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text}
    </code>
  );
}

const MOST_CHARACTERS = 4000;
