import type { ReactNode } from "react";
import { PAPER_PROTOCOL } from "../../../episode/protocol";
import { isSearch, type TaskName } from "../../../tasks/problem";
import { Button } from "../../components/Button";
import { Segmented } from "../../components/Field";
import { NumberField } from "../../components/NumberField";
import { Panel } from "../../components/Panel";
import { DEFAULT_RULES, editRules, LIVE_SECONDS, type Rules, useChoices } from "../parts/choices";
import styles from "./Setup.module.css";

const TIMES = [
  { value: String(LIVE_SECONDS), label: "5 min" },
  { value: String(PAPER_PROTOCOL.episodeSeconds), label: "60 s (paper)" },
  { value: "null", label: "None" },
];

const PROTOCOLS = [
  { value: "paper", label: "Ends it (paper)" },
  { value: "feedback", label: "Gets feedback" },
] as const;

const BUDGETS = [
  { name: "calls", label: "Calls", min: 0, max: 200 },
  { name: "strikes", label: "Invalid in a row", min: 1, max: 200 },
  { name: "attempts", label: "Attempts", min: 1, max: 50 },
  { name: "textTurns", label: "Text-only turns", min: 1, max: 50 },
  { name: "callSeconds", label: "Seconds a call", min: 1, max: 600 },
] as const;

export function RulesPanel({ task }: { readonly task: TaskName }): ReactNode {
  const rules = useChoices((choices) => choices.rules);
  const isChanged = (Object.keys(rules) as (keyof Rules)[]).some((name) => rules[name] !== DEFAULT_RULES[name]);
  const time = String(rules.episodeSeconds);
  const reset = isChanged && (
    <Button variant="quiet" onClick={() => editRules(DEFAULT_RULES)}>
      Reset
    </Button>
  );
  return (
    <Panel title="Rules" actions={reset}>
      <div className={styles.setting}>
        <span>Time limit</span>
        <Segmented
          label="Time limit"
          value={time}
          options={TIMES.some(({ value }) => value === time) ? TIMES : [...TIMES, { value: time, label: `${time} s` }]}
          onChange={(value) => editRules({ episodeSeconds: value === "null" ? null : Number(value) })}
        />
      </div>
      {!isSearch(task) ? (
        <p className={styles.about}>This task is one turn, with no tools.</p>
      ) : (
        <>
          <div className={styles.setting}>
            <span>Wrong answer</span>
            <Segmented
              label="A wrong answer"
              value={rules.name}
              options={PROTOCOLS}
              onChange={(name) => editRules({ name })}
            />
          </div>
          <details className={styles.more}>
            <summary>
              Budgets: {rules.calls} calls, {rules.strikes} invalid in a row, {rules.callSeconds} s a call
            </summary>
            <div className={styles.fields}>
              {BUDGETS.map(({ name, ...field }) => (
                <NumberField
                  key={name}
                  {...field}
                  value={rules[name]}
                  onChange={(value) => editRules({ [name]: value })}
                />
              ))}
              <NumberField
                label="Seconds in all"
                value={rules.episodeSeconds ?? undefined}
                min={1}
                max={86_400}
                onChange={(episodeSeconds) => editRules({ episodeSeconds })}
                empty={{ means: "No limit", onClear: () => editRules({ episodeSeconds: null }) }}
              />
            </div>
          </details>
        </>
      )}
    </Panel>
  );
}
