import { Braces } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Episode } from "../../episode/episode";
import { sourceWords } from "../../logs/places";
import type { EpisodeAnalysis } from "../../runs/analysis";
import { TASK_INFO } from "../../tasks/catalog";
import { Button } from "../components/Button";
import { Tex } from "../components/Tex";
import { Expression, OpenInCheck } from "./Expression";
import styles from "./Target.module.css";

interface TargetProps {
  readonly episode: Episode;
  readonly analysis: EpisodeAnalysis | undefined;
}

/** The fields of a problem that name variables. */
const OPTIONS = ["order", "variable", "variables"];

type Labels = Readonly<Record<string, string | undefined>>;

const LABELS: Labels = { g: "g = {}" };
const CLAIM_LABELS: Labels = { polynomial: String.raw`\text{Claim: }`, given: String.raw`\text{Given: }` };

export function Target({ episode: { target, targetSource }, analysis }: TargetProps): ReactNode {
  const [raw, setRaw] = useState(false);
  if (target === null) {
    const cause =
      targetSource === undefined
        ? "No target polynomial was found"
        : `The target in ${sourceWords(targetSource)} is doubtful`;
    return <p className={styles.none}>{cause}, so this episode can be read but not graded.</p>;
  }
  const parts = analysis?.problem.filter(({ name, formula }) => !OPTIONS.includes(name) && formula.text !== "") ?? [];
  const isClaim = target.task === "inequality";
  const labels = isClaim ? CLAIM_LABELS : LABELS;
  const options = Object.entries(target.problem).filter(([name]) => OPTIONS.includes(name));
  const facts = [
    ...(target.task === "sos"
      ? []
      : [TASK_INFO[target.task].title, ...options.map(([name, value]) => `${name} ${[value].flat().join(", ")}`)]),
    ...(targetSource === undefined ? [] : [`found in ${sourceWords(targetSource)}`]),
  ];
  return (
    <header className={styles.target}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard. */}
      <section className={styles.formulas} aria-label="Target" tabIndex={0}>
        {parts.map(({ name, formula }) => (
          <div key={name} className={styles.equation}>
            <Tex latex={labels[name] ?? "f = {}"} size="medium" />
            <Expression formula={raw ? { ...formula, latex: null } : formula} size="medium" />
          </div>
        ))}
        {facts.length > 0 && <p className={styles.facts}>{facts.join(" · ")}</p>}
      </section>
      <div className={styles.actions}>
        <Button variant="quiet" icon={Braces} label="Raw target" aria-pressed={raw} onClick={() => setRaw(!raw)} />
        {parts.length > 0 && (
          <OpenInCheck
            polynomial={parts[0].formula.text}
            {...(isClaim && { given: target.problem.given, strict: false })}
          />
        )}
      </div>
    </header>
  );
}
