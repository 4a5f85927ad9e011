import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button } from "./Button";
import styles from "./Dialog.module.css";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** Buttons for the foot. */
  readonly actions?: ReactNode;
  readonly wide?: boolean;
  readonly children: ReactNode;
}

/** Where the keyboard goes back to. A menu's item is gone by then, so its menu's button stands in. */
function openerNow(): HTMLElement | null {
  const focused = document.activeElement;
  const menuButton = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : focused instanceof HTMLElement ? focused : null;
}

/** Modal while mounted. The browser's own dialog traps focus and closes on Escape. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [opener] = useState(openerNow);
  useEffect(() => {
    element.current?.showModal();
    return () => opener?.focus({ preventScroll: true });
  }, [opener]);
  return (
    <dialog ref={element} className={styles.dialog} data-wide={wide} aria-labelledby={titleId} onClose={onClose}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button variant="quiet" icon={X} label="Close" onClick={() => element.current?.close()} />
      </header>
      <div className={styles.body}>{children}</div>
      {actions && <footer>{actions}</footer>}
    </dialog>
  );
}
