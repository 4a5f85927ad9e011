import { CornerDownLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type StoreApi, useStore } from "zustand";
import { fieldsOf, parseJson, stringOf } from "../../../chat/wire";
import type { Episode } from "../../../episode/episode";
import type { PersonMove } from "../../../harness/players/person";
import { callsLeft } from "../../../harness/rules";
import { RESULT_FIELDS, type ToolName } from "../../../harness/tool-schemas";
import { Button } from "../../components/Button";
import { Field, Input, Segmented } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { runJob } from "../../engine";
import { PRESENTATIONS } from "../../tasks/presentation";
import { type CallForm, callOf, type MoveForm, OPTION_LABELS, TOOL_CHOICES } from "../parts/call-form";
import { ExpressionField } from "../parts/ExpressionField";
import styles from "./Stage.module.css";

interface ConsoleProps {
  readonly episode: Episode;
  readonly typed: StoreApi<MoveForm>;
  /** Undefined while the harness is at work. */
  readonly onMove: ((move: PersonMove) => void) | undefined;
}

/** Where a person makes the calls and gives the answer. */
export function Console({ episode, typed, onMove }: ConsoleProps): ReactNode {
  const { target, protocol, events } = episode;
  const { call, wantsAnswer, answer, made } = useStore(typed);
  const setCall = (changed: CallForm): void => typed.setState({ call: changed });
  const [isUnread, setUnread] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const isToMove = onMove !== undefined;
  useEffect(() => {
    if (isToMove) form.current?.querySelector("textarea")?.focus({ preventScroll: true });
  }, [isToMove]);
  if (target === null || protocol === undefined) return null;

  const canCall = callsLeft({ protocol, events }) > 0;
  const isAnswering = wantsAnswer || !canCall;
  const parts = PRESENTATIONS[target.task].fields.map(({ name }) => name);
  const snippets = snippetsOf(episode);
  const optionLabel = isAnswering ? undefined : OPTION_LABELS[call.name];
  const isFilled = isAnswering ? parts.every((part) => answer[part]?.trim()) : call.expression.trim() !== "";
  const move = JSON.stringify(isAnswering ? answer : call);
  const isReady = isFilled && isToMove && move !== made;
  const choose = (choice: ToolName | "answer"): void => {
    typed.setState({ wantsAnswer: choice === "answer" });
    if (choice !== "answer") setCall({ ...call, name: choice, option: "" });
  };
  // A move can't be taken back, so a missing * must not lose it, and text with no reading is not sent.
  const strict = (text: string): Promise<string | undefined> =>
    isAnswering && target.task === "inequality"
      ? Promise.resolve(text)
      : runJob("readHandwriting", [text, target, isAnswering ? "answer" : "call"], { pool: "typing" }).then(
          (reading) => (reading === null ? undefined : (reading.rewritten ?? text)),
          () => text,
        );
  const submit = async (): Promise<void> => {
    if (!isReady) return;
    typed.setState({ made: move });
    const read = await Promise.all((isAnswering ? parts.map((part) => answer[part]) : [call.expression]).map(strict));
    const texts = read.filter((text) => text !== undefined);
    setUnread(texts.length < read.length);
    if (texts.length < read.length) return;
    if (!isAnswering) return onMove?.({ kind: "call", call: callOf({ ...call, expression: texts[0] }) });
    const fields = Object.fromEntries(parts.map((part, i) => [part, texts[i]]));
    onMove?.({ kind: "answer", text: parts.length > 1 ? JSON.stringify(fields) : texts[0] });
  };

  return (
    <form
      ref={form}
      className={styles.console}
      aria-label="Your move"
      aria-busy={!isToMove}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className={styles.moves}>
        {canCall && (
          <Segmented
            label="Move"
            value={isAnswering ? "answer" : call.name}
            options={[...TOOL_CHOICES, { value: "answer", label: "Answer" }]}
            onChange={choose}
          />
        )}
        {optionLabel && (
          <Field inline label={optionLabel}>
            <Input
              code
              size={9}
              placeholder="default"
              value={call.option}
              onChange={(event) => setCall({ ...call, option: event.target.value })}
            />
          </Field>
        )}
        <span className={styles.spacer} />
        <Button variant="quiet" disabled={!isToMove} onClick={() => onMove?.({ kind: "give-up" })}>
          Give up
        </Button>
        <Button
          type="submit"
          variant="primary"
          icon={CornerDownLeft}
          disabled={!isReady}
          // After the last call this button gives the answer, which a double click must not reach.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {isAnswering ? "Give the answer" : "Make the call"}
        </Button>
      </div>
      <div className={styles.parts}>
        {isAnswering ? (
          parts.map((part) => (
            <ExpressionField
              key={part}
              label={parts.length > 1 ? part : "Your answer"}
              showsLabel={parts.length > 1}
              target={target}
              purpose="answer"
              isRewrittenLater
              value={answer[part] ?? ""}
              snippets={snippets.slice(1)}
              onChange={(text) => typed.setState({ answer: { ...answer, [part]: text } })}
            />
          ))
        ) : (
          <ExpressionField
            label="Expression"
            target={target}
            purpose="call"
            isRewrittenLater
            value={call.expression}
            snippets={snippets}
            onChange={(expression) => setCall({ ...call, expression })}
          />
        )}
      </div>
      {isUnread && move === made && (
        <Notice tone="warning">This can’t be read, so it was not sent and cost nothing.</Notice>
      )}
    </form>
  );
}

/** f, then the last result if there is one. */
function snippetsOf({ target, events }: Episode): { label: string; text: string }[] {
  if (target?.task !== "sos") return [];
  const results = events.flatMap((event) => {
    const fields = fieldsOf(event.kind === "observation" && parseJson(event.text));
    return Object.values(RESULT_FIELDS).flatMap((field) => stringOf(fields[field]) || []);
  });
  return [
    { label: "f", text: target.problem.polynomial },
    ...results.slice(-1).map((text) => ({ label: "last result", text })),
  ];
}
