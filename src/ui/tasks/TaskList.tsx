import type { ReactNode } from "react";
import { TASK_INFO, type TaskInfo } from "../../tasks/catalog";
import { TASK_NAMES, type TaskName } from "../../tasks/problem";
import { Field, Select } from "../components/Field";
import { Tex } from "../components/Tex";
import { hrefTo, navigate } from "../route";
import { PRESENTATIONS } from "./presentation";
import styles from "./TaskList.module.css";

const FAMILIES: readonly (readonly [TaskInfo["family"], string])[] = [
  ["local", "Local operations"],
  ["structural", "Structural algebra"],
  ["composite", "The target"],
];

/** A list beside the problem, or on a narrow screen a menu above it. */
export function TaskList({ task, seed }: { readonly task: TaskName; readonly seed: number }): ReactNode {
  const hrefOf = (name: TaskName): string => hrefTo("tasks", { task: name, seed });
  return (
    <nav aria-label="The nine tasks">
      <div className={styles.narrow}>
        <Field label="Task">
          <Select
            value={task}
            options={TASK_NAMES.map((value) => ({ value, label: TASK_INFO[value].title }))}
            onChange={(name) => navigate(hrefOf(name))}
          />
        </Field>
      </div>
      {FAMILIES.map(([family, title]) => (
        <div key={family} className={styles.family}>
          <h2>{title}</h2>
          {TASK_NAMES.filter((name) => TASK_INFO[name].family === family).map((name) => (
            <a key={name} href={hrefOf(name)} aria-current={name === task ? "true" : undefined}>
              {TASK_INFO[name].title}
              <span aria-hidden className={styles.emblem}>
                <Tex latex={PRESENTATIONS[name].emblem} />
              </span>
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}
