import { type ReactNode, useState } from "react";
import { fieldsOf, parseJson, stringOf } from "../../../chat/wire";
import type { CallEvent } from "../../../episode/episode";
import { parseCall, RESULT_FIELDS } from "../../../harness/tool-schemas";
import type { Problem } from "../../../tasks/problem";
import { Button } from "../../components/Button";
import { Field, Input, Segmented, TextArea } from "../../components/Field";
import { type CallForm, callOf, formOf, OPTION_LABELS, TOOL_CHOICES } from "../parts/call-form";
import { ExpressionField } from "../parts/ExpressionField";
import type { EditableEvent } from "./edits";
import styles from "./Fork.module.css";

interface EditorProps<Event> {
  readonly problem: Problem;
  readonly event: Event;
  readonly onChange: (event: Event) => void;
}

const TEXT_LABELS = { message: "Message", turn: "Reply", observation: "Result, as the player sees it" };

export function StepEditor({ problem, event, onChange }: EditorProps<EditableEvent>): ReactNode {
  const [isRaw, setRaw] = useState(false);
  if (event.kind === "call") return <CallEditor problem={problem} event={event} onChange={onChange} />;
  // What the log said about the old text, such as its tokens, is not true of the new.
  const withText = (text: string): EditableEvent => {
    if (event.kind === "turn") return { kind: "turn", text, reasoning: event.reasoning };
    return event.kind === "observation" ? { kind: "observation", call: event.call, text } : { ...event, text };
  };
  const logged = event.kind === "observation" && !isRaw ? fieldsOf(parseJson(event.text)) : {};
  const answerField = Object.values(RESULT_FIELDS).find((field) => typeof logged[field] === "string");
  if (answerField !== undefined) {
    const withAnswer = (answer: string): void =>
      onChange(withText(JSON.stringify({ ...logged, [answerField]: answer })));
    return (
      <>
        <ExpressionField
          target={problem}
          label="Result"
          showsLabel
          value={stringOf(logged[answerField])}
          onChange={withAnswer}
        />
        <Button variant="quiet" className={styles.raw} onClick={() => setRaw(true)}>
          Edit as JSON
        </Button>
      </>
    );
  }
  return (
    <Field label={TEXT_LABELS[event.kind]}>
      <TextArea
        code
        rows={9}
        onFocus={() => setRaw(true)}
        value={event.text}
        onChange={({ target }) => onChange(withText(target.value))}
      />
    </Field>
  );
}

/** A valid call is edited as a form. Any other is edited as it was emitted. */
function CallEditor({ problem, event, onChange }: EditorProps<CallEvent>): ReactNode {
  const [form, setForm] = useState<CallForm | undefined>(() => {
    const parsed = parseCall(event.name, event.arguments);
    return parsed.kind === "valid" ? formOf(parsed.call) : undefined;
  });
  if (form === undefined) {
    return (
      <>
        <Field label="Function">
          <Input code value={event.name} onChange={({ target }) => onChange({ ...event, name: target.value })} />
        </Field>
        <Field label="Arguments">
          <TextArea
            code
            rows={5}
            value={event.arguments}
            onChange={({ target }) => onChange({ ...event, arguments: target.value })}
          />
        </Field>
      </>
    );
  }
  const edit = (change: Partial<CallForm>): void => {
    const next = { ...form, ...change };
    setForm(next);
    onChange({ ...event, ...callOf(next) });
  };
  const optionLabel = OPTION_LABELS[form.name];
  return (
    <>
      <div className={styles.row}>
        <Segmented
          label="Tool"
          value={form.name}
          options={TOOL_CHOICES}
          onChange={(name) => edit({ name, option: "" })}
        />
        <Button variant="quiet" onClick={() => setForm(undefined)}>
          Edit as JSON
        </Button>
      </div>
      <ExpressionField
        target={problem}
        purpose="call"
        label="Expression"
        value={form.expression}
        onChange={(expression) => edit({ expression })}
      />
      {optionLabel && (
        <Field inline label={optionLabel}>
          <Input
            code
            placeholder="default"
            value={form.option}
            onChange={({ target }) => edit({ option: target.value })}
          />
        </Field>
      )}
    </>
  );
}
