import type { ReactNode } from "react";
import { Field, Select } from "../../components/Field";
import { NumberField } from "../../components/NumberField";
import type { ModelEdits } from "../parts/choices";
import styles from "./Setup.module.css";
import type { ModelChoice } from "./seating";

interface SamplingProps {
  readonly choice: ModelChoice;
  readonly mostTokens: number;
  readonly onEdit: (change: ModelEdits) => void;
}

export function Sampling({ choice: { settings }, mostTokens, onEdit }: SamplingProps): ReactNode {
  const optional = (name: "temperature" | "topP" | "seed", label: string, max: number): ReactNode => (
    <NumberField
      label={label}
      value={settings[name]}
      min={0}
      max={max}
      step={name === "seed" ? undefined : "any"}
      onChange={(value) => onEdit({ [name]: value })}
      empty={{ means: "Server’s", onClear: () => onEdit({ [name]: undefined }) }}
    />
  );
  return (
    <details className={styles.more}>
      <summary>Sampling</summary>
      <div className={styles.fields}>
        <NumberField
          label="Tokens a reply"
          value={settings.maxTokens}
          min={1}
          max={mostTokens}
          onChange={(maxTokens) => onEdit({ maxTokens })}
        />
        {optional("temperature", "Temperature", 2)}
        {optional("topP", "Top p", 1)}
        {optional("seed", "Sampling seed", 2 ** 31 - 1)}
        <Field label="Replies">
          <Select
            value={settings.stream === false ? "whole" : "streamed"}
            options={[
              { value: "streamed", label: "Streamed" },
              { value: "whole", label: "Whole" },
            ]}
            onChange={(value) => onEdit({ stream: value === "streamed" })}
          />
        </Field>
      </div>
      <p className={styles.note}>
        {settings.extraBody === undefined ? (
          <>
            To send other fields, start Squarely with <code>--extra-body</code>.
          </>
        ) : (
          <>
            Also sent: <code>{JSON.stringify(settings.extraBody, null, 1)}</code>
          </>
        )}
      </p>
    </details>
  );
}
