import { type ReactNode, useState } from "react";
import { Field, Input } from "./Field";

interface NumberFieldProps {
  readonly label: string;
  readonly value: number | undefined;
  readonly min: number;
  readonly max: number;
  readonly step?: "any";
  readonly inline?: boolean;
  readonly className?: string;
  readonly onChange: (value: number) => void;
  /** Lets the field be empty, and says what that means. */
  readonly empty?: { readonly means: string; readonly onClear: () => void };
}

/** Only a value in range is passed on. On leaving, the field shows the value in force again. */
export function NumberField({ label, inline, value, onChange, empty, ...input }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <Field label={label} inline={inline}>
      <Input
        type="number"
        {...input}
        required={empty === undefined}
        placeholder={empty?.means}
        value={typed ?? value ?? ""}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (!target.validity.valid) return;
          if (target.value === "") empty?.onClear();
          else onChange(target.valueAsNumber);
        }}
      />
    </Field>
  );
}
