import { FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { currentRoute, hrefTo, navigate } from "../route";
import { droppedSources } from "../runs/import/sources";
import styles from "./App.module.css";

/** A log can be dropped on any screen. The listeners capture, or an editor would take the file for its own. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = (
      name: "dragover" | "dragleave" | "drop",
      listener: (event: DragEvent, files: DataTransfer) => void,
    ): void => {
      const take = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        listener(event, event.dataTransfer);
      };
      addEventListener(name, take, { signal: stop.signal, capture: true });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => event.relatedTarget === null && setOver(false));
    on("drop", async (_, files) => {
      setOver(false);
      const sources = droppedSources(files);
      if (currentRoute().screen !== "runs") navigate(hrefTo("runs"));
      const { importSources, reportFailure } = await import("../runs/import/imports");
      sources
        .then(importSources)
        .catch((error: Error) => reportFailure({ name: "what was dropped", message: error.message }));
    });
    return () => stop.abort();
  }, []);
  return (
    isOver && (
      <p className={styles.veil}>
        <FileDown aria-hidden />
        Drop to import
      </p>
    )
  );
}
