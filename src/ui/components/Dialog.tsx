import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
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

/** Modal while mounted. The browser's own dialog traps focus, closes on Escape and gives focus back. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => element.current?.showModal(), []);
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
