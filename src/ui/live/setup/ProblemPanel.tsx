import { Dices } from "lucide-react";
import type { ReactNode } from "react";
import { SOS_STRATA, TASK_INFO } from "../../../tasks/catalog";
import { TASK_NAMES } from "../../../tasks/problem";
import { Button } from "../../components/Button";
import { Field, Segmented, Select, TextArea } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { NumberField } from "../../components/NumberField";
import { Panel } from "../../components/Panel";
import { LARGEST_NUMBER } from "../../components/whole-number";
import { updateRoute } from "../../route";
import { editDraw, useChoices } from "../parts/choices";
import { ProblemBanner } from "../parts/ProblemBanner";
import styles from "./Setup.module.css";
import type { ChosenProblem } from "./useProblem";

const SOURCES = [
  { value: "linked", label: "From the link" },
  { value: "typed", label: "Type one" },
  { value: "drawn", label: "Draw one" },
] as const;

export function ProblemPanel({
  problem,
  isLinked,
}: {
  readonly problem: ChosenProblem;
  readonly isLinked: boolean;
}): ReactNode {
  const choices = useChoices();
  const source = isLinked ? "linked" : choices.source;
  const choose = (chosen: typeof source): void => {
    if (chosen === "linked") return;
    useChoices.setState({ source: chosen });
    updateRoute({ problem: undefined });
  };
  const sources = (
    <Segmented label="Source" value={source} options={SOURCES.slice(isLinked ? 0 : 1)} onChange={choose} />
  );
  const { challenge, fault } = problem;
  return (
    <Panel title="Problem" actions={sources}>
      <div className={styles.showcase}>
        {challenge && <ProblemBanner target={challenge.target} />}
        {fault !== undefined && <Notice tone="warning">{fault}</Notice>}
        {source === "typed" && choices.typed.trim() === "" && (
          <p className={styles.about}>Type a polynomial, or an inequality such as a^2 + b^2 ≥ 2ab.</p>
        )}
      </div>
      {source === "typed" && (
        <TextArea
          code
          rows={2}
          mostRows={6}
          aria-label="Polynomial"
          value={choices.typed}
          onChange={(event) => useChoices.setState({ typed: event.target.value })}
        />
      )}
      {source === "drawn" && <DrawFields />}
    </Panel>
  );
}

const STRATA = [
  { name: "squares", label: "Hidden squares" },
  { name: "degree", label: "Degree" },
  { name: "variables", label: "Variables" },
] as const;

function DrawFields(): ReactNode {
  const { task, seed, index, stratum } = useChoices(({ draw }) => draw);
  const tasks = TASK_NAMES.map((name) => ({ value: name, label: TASK_INFO[name].title }));
  return (
    <div className={styles.draw}>
      <Field label="Task">
        <Select value={task} options={tasks} onChange={(chosen) => editDraw({ task: chosen })} />
      </Field>
      {task === "sos" &&
        STRATA.map(({ name, label }) => (
          <Field key={name} label={label}>
            <Select
              value={String(stratum[name] ?? "")}
              options={[
                { value: "", label: "Any" },
                ...SOS_STRATA[name].map((value) => ({ value: String(value), label: String(value) })),
              ]}
              onChange={(value) => editDraw({ stratum: { ...stratum, [name]: Number(value) || undefined } })}
            />
          </Field>
        ))}
      <NumberField
        label="Seed"
        value={seed}
        min={0}
        max={LARGEST_NUMBER}
        onChange={(value) => editDraw({ seed: value })}
      />
      <NumberField
        label="Number"
        value={index}
        min={0}
        max={LARGEST_NUMBER}
        onChange={(value) => editDraw({ index: value })}
      />
      <Button icon={Dices} onClick={() => editDraw({ index: index + 1 })}>
        Draw another
      </Button>
    </div>
  );
}
