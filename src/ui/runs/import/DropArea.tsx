import { FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import styles from "./Import.module.css";
import { importSources, reportFailure } from "./imports";
import { droppedSources, fileSource, pastedSource } from "./sources";

/** While it is mounted, a log can be dropped or pasted anywhere on the page. */
export function DropArea({ children }: { readonly children: ReactNode }): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = <Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void): void =>
      addEventListener(name, listener, { signal: stop.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    });
    on("dragleave", (event) => event.relatedTarget === null && setOver(false));
    on("drop", (event) => {
      setOver(false);
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      droppedSources(event.dataTransfer)
        .then(importSources)
        .catch((error: Error) => reportFailure({ name: "what was dropped", message: error.message }));
    });
    on("paste", ({ target, clipboardData }) => {
      if (clipboardData === null || (target instanceof Element && target.closest("input, textarea"))) return;
      const text = clipboardData.getData("text/plain");
      if (clipboardData.files.length > 0) importSources([...clipboardData.files].map(fileSource));
      else if (text.trim() !== "") importSources([pastedSource(text)]);
    });
    return () => stop.abort();
  }, []);
  return (
    <>
      {children}
      {isOver && (
        <p className={styles.veil}>
          <FileDown aria-hidden />
          Drop to import
        </p>
      )}
    </>
  );
}
