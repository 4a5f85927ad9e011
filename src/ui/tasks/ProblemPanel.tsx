import { ArrowLeft, Dices, Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TASK_INFO } from "../../tasks/catalog";
import type { Problem, TaskName } from "../../tasks/problem";
import type { Item } from "../../tasks/registry";
import { Badge } from "../components/Badge";
import { Button, LinkButton } from "../components/Button";
import { Field, Input } from "../components/Field";
import { Panel } from "../components/Panel";
import { useKeys } from "../components/useKeys";
import { useJob } from "../engine";
import { hrefTo, navigate } from "../route";
import styles from "./ProblemPanel.module.css";
import { PRESENTATIONS } from "./presentation";
import { Statement } from "./Statement";
import { wholeNumberIn } from "./whole-number";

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
  const move = (change: Partial<Place>): void => navigate(hrefTo("tasks", { ...place, ...change }));
  const next = (): void => move({ index: place.index + 1 });
  const previous = place.index > 0 ? () => move({ index: place.index - 1 }) : undefined;
  useKeys({ j: next, k: previous });
  return (
    <Panel
      title={TASK_INFO[item.task].title}
      actions={
        <>
          <Button variant="quiet" icon={ArrowLeft} label="Previous problem" disabled={!previous} onClick={previous} />
          <LinkButton icon={Send} href={hrefTo("live", { problem: JSON.stringify(problem) })}>
            Send to a model
          </LinkButton>
          <Button variant="primary" icon={Dices} onClick={next}>
            Draw another
          </Button>
        </>
      }
    >
      <p className={styles.instruction}>{PRESENTATIONS[item.task].instruction}</p>
      <Statement {...problem} />
      <div className={styles.foot}>
        <div className={styles.strata}>
          {/* The other strata, such as the degree of the gcd, would give part of the answer away. */}
          {Object.entries(item.strata).map(
            ([name, value]) => name in STRATUM_WORDS && <Badge key={name}>{STRATUM_WORDS[name](value)}</Badge>,
          )}
        </div>
        <NumberField label="Seed" value={place.seed} onChange={(seed) => move({ seed })} />
        <NumberField label="Number" value={place.index} onChange={(index) => move({ index })} />
      </div>
      <details className={styles.prompt}>
        <summary>The prompt that a model sees</summary>
        <pre>{prompt.data}</pre>
      </details>
    </Panel>
  );
}

interface NumberFieldProps {
  readonly label: string;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

function NumberField({ label, value, onChange }: NumberFieldProps): ReactNode {
  const [unfinished, setUnfinished] = useState<string>();
  const change = (text: string): void => {
    const number = wholeNumberIn(text);
    setUnfinished(number === undefined ? text : undefined);
    if (number !== undefined) onChange(number);
  };
  return (
    <Field label={label} inline>
      <Input
        code
        className={styles.number}
        inputMode="numeric"
        value={unfinished ?? value}
        aria-invalid={unfinished !== undefined}
        onChange={(event) => change(event.target.value)}
        onBlur={() => setUnfinished(undefined)}
      />
    </Field>
  );
}
