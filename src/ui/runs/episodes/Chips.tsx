import { X } from "lucide-react";
import type { ReactNode } from "react";
import { type FacetName, facetNamed, valueWord } from "../../../runs/facets";
import type { Filter } from "../../../runs/filter";
import { changeList } from "../links";
import styles from "./Panes.module.css";

/** The filter in force, each part with a way to lift it. */
export function Chips({ filter }: { readonly filter: Filter }): ReactNode {
  const parts = Object.entries(filter) as [FacetName, readonly string[]][];
  if (parts.length === 0) return null;
  return (
    <p className={styles.chips}>
      {parts.map(([name, values]) => {
        const words = values.map((value) => valueWord(name, value)).join(", ");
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
