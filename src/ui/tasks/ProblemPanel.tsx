import { ArrowLeft, Dices, Send } from "lucide-react";
import type { ReactNode } from "react";
import { TASK_INFO } from "../../tasks/catalog";
import type { Problem, TaskName } from "../../tasks/problem";
import type { Item } from "../../tasks/registry";
import { Badge } from "../components/Badge";
import { Button, LinkButton } from "../components/Button";
import { NumberField } from "../components/NumberField";
import { Panel } from "../components/Panel";
import { useKeys } from "../components/useKeys";
import { LARGEST_NUMBER } from "../components/whole-number";
import { useJob } from "../engine";
import { hrefTo, navigate } from "../route";
import styles from "./ProblemPanel.module.css";
import { PRESENTATIONS } from "./presentation";
import { Statement } from "./Statement";

/** Problem number `index` of a seed, the same as `squarely generate` writes. */
export interface Place {
  readonly task: TaskName;
  readonly seed: number;
  readonly index: number;
}

const STRATUM_WORDS: Readonly<Record<string, (value: number) => string>> = {
  degree: (value) => `degree ${value}`,
  divisorDegree: (value) => `divisor of degree ${value}`,
  variables: (value) => (value === 1 ? "1 variable" : `${value} variables`),
};

export function ProblemPanel({ item, place }: { readonly item: Item; readonly place: Place }): ReactNode {
  const problem = { task: item.task, problem: item.problem } as Problem;
  const prompt = useJob("taskPrompt", [problem], { keepPrevious: true });
  const moveBy = (steps: number): void => navigate(hrefTo("tasks", { ...place, index: place.index + steps }));
  const next = (): void => moveBy(1);
  const previous = place.index > 0 ? () => moveBy(-1) : undefined;
  useKeys({ j: next, k: previous });
  const numberField = (name: "seed" | "index", label: string): ReactNode => (
    <NumberField
      inline
      label={label}
      className={styles.number}
      value={place[name]}
      min={0}
      max={LARGEST_NUMBER}
      onChange={(value) => navigate(hrefTo("tasks", { ...place, [name]: value }), { replace: true })}
    />
  );
  return (
    <Panel
      title={TASK_INFO[item.task].title}
      actions={
        <>
          <Button variant="quiet" icon={ArrowLeft} label="Previous problem" disabled={!previous} onClick={previous} />
          <Button variant="primary" icon={Dices} title="The next problem (J)" onClick={next}>
            Draw another
          </Button>
        </>
      }
    >
      <p className={styles.instruction}>{PRESENTATIONS[item.task].instruction}</p>
      <div className={styles.statement}>
        <Statement {...problem} />
      </div>
      <div className={styles.foot}>
        <div className={styles.strata}>
          {/* The other strata, such as the degree of the gcd, would give part of the answer away. */}
          {Object.entries(item.strata).map(
            ([name, value]) => name in STRATUM_WORDS && <Badge key={name}>{STRATUM_WORDS[name](value)}</Badge>,
          )}
        </div>
        {numberField("seed", "Seed")}
        {numberField("index", "Number")}
        <LinkButton icon={Send} href={hrefTo("live", { problem: JSON.stringify(problem), player: "model" })}>
          Send to a model
        </LinkButton>
      </div>
      <details className={styles.prompt}>
        <summary>The prompt that a model sees</summary>
        <pre>{prompt.data}</pre>
      </details>
    </Panel>
  );
}
