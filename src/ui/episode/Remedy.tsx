import type { ReactNode } from "react";
import type { Episode } from "../../episode/episode";
import { Badge } from "../components/Badge";
import { Loading } from "../components/EmptyState";
import { useJob } from "../engine";
import { Expression, OpenInCheck, Words } from "./Expression";
import styles from "./Verdict.module.css";

const SEARCH_SECONDS = 3;

const ORIGINS = {
  kept: { tone: "verified", word: "had it right" },
  reweighted: { tone: "warning", word: "had another weight" },
  new: { tone: "neutral", word: "new" },
} as const;

/** A valid certificate beside a failed answer, or the reason why there is none. */
export function Remedy({ episode, polynomial }: { readonly episode: Episode; readonly polynomial: string }): ReactNode {
  const { data: remedy, error } = useJob("findRemedy", [episode, SEARCH_SECONDS], {
    pool: "search",
    seconds: 2 * SEARCH_SECONDS,
  });
  return (
    <section className={styles.remedy} aria-label="A valid certificate">
      <header>
        <h3>A valid certificate</h3>
        {remedy?.kind === "certificate" && (
          <OpenInCheck polynomial={polynomial} certificate={remedy.certificate.text} />
        )}
      </header>
      {remedy === undefined &&
        (error === null ? <Loading>Searching…</Loading> : <p>None was found. {error.message}</p>)}
      {remedy?.kind === "none" && (
        <p>
          <Words sentence={remedy.reason} />
        </p>
      )}
      {remedy?.kind === "certificate" && (
        <ol>
          {remedy.squares.map(({ formula, origin }, i) => (
            <li key={i}>
              <Expression
                formula={{
                  ...formula,
                  latex: formula.latex && `${i === 0 ? "f =" : "\\phantom{f} +"} ${formula.latex}`,
                }}
              />
              <Badge tone={ORIGINS[origin].tone}>{ORIGINS[origin].word}</Badge>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
