import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import styles from "./Button.module.css";

interface Look {
  /** One primary button to a view. Quiet ones have no outline, for toolbars. */
  readonly variant?: "primary" | "plain" | "quiet" | "danger";
  readonly icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  readonly label?: string;
}

function lookOf({ variant = "plain", label }: Look, className?: string): Record<string, string | undefined> {
  return {
    className: [styles.button, styles[variant], label && styles.square, className].filter(Boolean).join(" "),
    "aria-label": label,
    title: label,
  };
}

export function Button(props: Look & ComponentProps<"button">): ReactNode {
  const { variant, label, icon: Icon, className, children, ...rest } = props;
  return (
    <button type="button" {...lookOf({ variant, label }, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton(props: Look & ComponentProps<"a">): ReactNode {
  const { variant, label, icon: Icon, className, children, ...rest } = props;
  return (
    <a {...lookOf({ variant, label }, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </a>
  );
}
