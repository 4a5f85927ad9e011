import { useEffect } from "react";
import { importSources } from "./imports";
import { fileSource, pastedSource } from "./sources";

/** While its component is mounted, a log can be pasted anywhere on the page but into a field. */
export function usePastedLogs(): void {
  useEffect(() => {
    const paste = ({ target, clipboardData }: ClipboardEvent): void => {
      if (clipboardData === null || (target instanceof Element && target.closest("input, textarea"))) return;
      const text = clipboardData.getData("text/plain");
      if (clipboardData.files.length > 0) importSources([...clipboardData.files].map(fileSource));
      else if (text.trim() !== "") importSources([pastedSource(text)]);
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, []);
}
