import katex from "katex";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { forPage } from "./page-latex";
import styles from "./Tex.module.css";

interface TexProps {
  /** LaTeX that we printed. Never text from a user, a log or a model: `Formula` reads those first. */
  readonly latex: string;
  /** A block of its own, which wraps at operators. Without a size, the formula runs inline. */
  readonly size?: "small" | "medium" | "large";
}

export const Tex = memo(function Tex({ latex, size }: TexProps): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const target = element.current;
    if (target === null) return;
    // Display mode never breaks a line, so blocks are set inline, with display-size fractions.
    const style = size === "medium" || size === "large" ? "\\displaystyle " : "";
    katex.render(style + forPage(latex), target, { throwOnError: false, strict: "ignore" });
  }, [latex, size]);
  return <span ref={element} className={size === undefined ? styles.inline : `${styles.block} ${styles[size]}`} />;
});
