import { X } from "lucide-react";
import type { ReactNode } from "react";
import { type FacetName, facetNamed } from "../../../runs/facets";
import type { Filter } from "../../../runs/filter";
import { facetWord } from "../../../runs/wording";
import type { TaskName } from "../../../tasks/problem";
import { changeList } from "../parts/links";
import styles from "./Panes.module.css";

/** The filter in force, each part with a way to lift it. */
export function Chips({ filter, task }: { readonly filter: Filter; readonly task: TaskName }): ReactNode {
  const parts = Object.entries(filter) as [FacetName, readonly string[]][];
  if (parts.length === 0) return null;
  return (
    <p className={styles.chips}>
      {parts.map(([name, values]) => {
        const words = values.map((value) => facetWord(name, value, task)).join(", ");
        const text = ["outcome", "kind", "flag"].includes(name) ? words : `${facetNamed(name).label}: ${words}`;
        return (
          <button
            key={name}
            type="button"
            aria-label={`Remove the filter ${text}`}
            onClick={() => changeList({ [name]: undefined })}
          >
            <span>{text}</span>
            <X aria-hidden />
          </button>
        );
      })}
    </p>
  );
}
