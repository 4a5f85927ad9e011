import { type ComponentType, type ReactNode, useEffect, useRef, useState } from "react";
import type { Mark } from "../../../explain/steps";
import type { Span } from "../../../syntax/tree";
import type { Box } from "../../../syntax/typed/statement/statement";
import { firstPaint } from "../../paint";
import styles from "./ExpressionEditor.module.css";

export interface Marker {
  readonly span: Span;
  /** What is wrong here, if anything is. */
  readonly message?: string;
  /** For a step of a proof, its sign in the margin. */
  readonly mark?: Mark;
}

export interface EditorProps {
  readonly box: Box;
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** They belong to `value` as it is now. */
  readonly markers: readonly Marker[];
  /** The caret to take over, when the user was already typing. */
  readonly caret?: Span;
}

type Loaded = Pick<EditorProps, "caret"> & { readonly Editor: ComponentType<EditorProps> };

let loadedEditor: ComponentType<EditorProps> | undefined;

/** A plain text area at once, and Monaco in its place once that has loaded. If it never does, typing still works. */
export function ExpressionEditor({ placeholder, ...props }: EditorProps & { readonly placeholder: string }): ReactNode {
  const [loaded, setLoaded] = useState<Loaded | undefined>(loadedEditor && { Editor: loadedEditor });
  const area = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (loaded !== undefined) return;
    const load = async (): Promise<void> => {
      loadedEditor = (await import("./MonacoEditor")).MonacoEditor;
      const typing = area.current === document.activeElement ? area.current : null;
      setLoaded({
        Editor: loadedEditor,
        caret: typing ? { start: typing.selectionStart, end: typing.selectionEnd } : undefined,
      });
    };
    firstPaint.then(load).catch(console.warn);
  }, [loaded]);

  return (
    <div className={styles.frame} data-box={props.box}>
      {loaded === undefined ? (
        <textarea
          ref={area}
          className={styles.plain}
          aria-label={props.label}
          spellCheck={false}
          value={props.value}
          onChange={(event) => props.onChange(event.target.value)}
        />
      ) : (
        <loaded.Editor {...props} caret={loaded.caret} />
      )}
      {props.value === "" && (
        <span className={styles.placeholder} aria-hidden>
          {placeholder}
        </span>
      )}
    </div>
  );
}
