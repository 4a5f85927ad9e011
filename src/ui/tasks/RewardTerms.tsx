import type { ReactNode } from "react";
import { TASK_INFO } from "../../tasks/catalog";
import type { Graded } from "../../tasks/grade";
import type { TaskName } from "../../tasks/problem";
import { FORMAT_WEIGHT, PROFILES, type Profile, SCORE_WEIGHT, taskScore } from "../../tasks/reward";
import { Tex } from "../components/Tex";
import styles from "./RewardTerms.module.css";

interface RewardTermsProps {
  readonly task: TaskName;
  /** Supplies the terms, without their values, when the answer earns none. */
  readonly outline: Graded;
  readonly grade?: Graded;
}

const NOTES: Readonly<Record<Profile, string>> = {
  paper: "The paper’s equation A10.",
  gated: "Ours, and the default: no part of a rejected answer pays.",
};

export function RewardTerms({ task, outline, grade }: RewardTermsProps): ReactNode {
  const isScored = grade !== undefined && grade.terms.length > 0;
  const { terms } = isScored ? grade : outline;
  const shown = (value: number): string => (isScored ? decimal(value) : "–");
  return (
    <>
      <table className={styles.terms} aria-label="Terms of the task score">
        <thead>
          <tr>
            <th scope="col">Score, equation {TASK_INFO[task].equation}</th>
            <th scope="col">Value</th>
            <th scope="col">Weight</th>
            <th scope="col">Earns</th>
          </tr>
        </thead>
        <tbody>
          {terms.map(({ latex, weight, value }) => (
            <tr key={latex}>
              <td>
                <Tex latex={latex} size="small" />
              </td>
              <td>{shown(value)}</td>
              <td>{weight}</td>
              <td>{shown(weight * value)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              Task score <Tex latex="r" />
            </th>
            <td>{shown(taskScore(terms))}</td>
          </tr>
        </tfoot>
      </table>
      <div className={styles.rewards}>
        {PROFILES.map((profile) => (
          <section key={profile} aria-label={`${profile} reward`} data-tone={grade?.accepted ? "verified" : "neutral"}>
            <h3>
              <code>{profile}</code> reward
            </h3>
            <p className={styles.amount}>{grade ? decimal(grade.rewards[profile]).replace("-", "−") : "–"}</p>
            <Tex latex={formulaOf(profile, grade)} size="small" />
            <p className={styles.note}>{NOTES[profile]}</p>
          </section>
        ))}
      </div>
    </>
  );
}

function formulaOf(profile: Profile, grade: Graded | undefined): string {
  if (grade?.terms.length === 0) return String.raw`\text{${grade.rewards[profile] < 0 ? "no answer" : "not readable"}}`;
  const r = grade === undefined ? "r" : decimal(taskScore(grade.terms));
  if (profile === "paper") return String.raw`${FORMAT_WEIGHT} + ${SCORE_WEIGHT} \cdot ${r}`;
  if (grade?.rewards.gated === 0) return String.raw`\text{a denial with no point}`;
  return String.raw`${FORMAT_WEIGHT} + ${SCORE_WEIGHT} \cdot I[\text{accepted}]`;
}

/** To three places, but a near miss never shows as 1. */
function decimal(value: number): string {
  return String(Number((value < 1 - 1e-12 ? Math.min(value, 0.999) : value).toFixed(3)));
}
