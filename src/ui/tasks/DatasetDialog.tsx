import { useMutation } from "@tanstack/react-query";
import { Copy, Download } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { datasetSlices } from "../../engine/dataset-slices";
import { TASK_INFO } from "../../tasks/catalog";
import {
  type Dataset,
  type Format,
  isForTraining,
  PAPER_TEST,
  PAPER_TRAINING,
  recordCount,
} from "../../tasks/dataset-plan";
import { TASK_NAMES, type TaskName } from "../../tasks/problem";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Field, Input, Select } from "../components/Field";
import { Notice } from "../components/Notice";
import { copyText, download } from "../components/transfer";
import { wholeNumberIn } from "../components/whole-number";
import { pools } from "../engine";
import { toast } from "../toast";
import styles from "./DatasetDialog.module.css";

/** A page holds the whole file in memory; the command line streams it. */
const MOST_RECORDS = 100_000;

const TASK_OPTIONS = [
  { value: "all", label: "All nine" },
  ...TASK_NAMES.map((value) => ({ value, label: TASK_INFO[value].title })),
] as const;

const FORMAT_OPTIONS = [
  { value: "problems", label: "Problems" },
  { value: "sft", label: "SFT conversations" },
  { value: "grpo", label: "GRPO prompts" },
] as const;

const HINTS: Readonly<Record<Format, string>> = {
  problems: `Each line has a problem, its reference answer and its strata. Seed ${PAPER_TEST.seed} gives the test set.`,
  sft: "Each line has the messages of one conversation. No problem of the test set is among them.",
  grpo: "Each line has a prompt, and the problem to score a reply against. No problem of the test set is among them.",
};

export function DatasetDialog({ task, onClose }: { readonly task: TaskName; readonly onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState<TaskName | "all">(task);
  const [format, setFormat] = useState<Format>("problems");
  const [countText, setCountText] = useState("1000");
  const [seedText, setSeedText] = useState(String(PAPER_TRAINING.seed));
  const [count, seed] = [wholeNumberIn(countText), wholeNumberIn(seedText)];
  const tasks = chosen === "all" ? TASK_NAMES : [chosen];
  const heldOut = seed !== undefined && isForTraining(format, seed) ? PAPER_TEST : undefined;
  const dataset = count && seed !== undefined ? { tasks, format, count, seed, heldOut } : undefined;
  const total = dataset === undefined ? 0 : recordCount(dataset);
  const name = `${chosen}-${format}-${seed}.jsonl`;
  const command = `squarely generate --task ${chosen} --format ${format} --count ${count} --seed ${seed} --out ${name}`;

  const [done, setDone] = useState(0);
  const stop = useRef<AbortController>(undefined);
  useEffect(() => () => stop.current?.abort(), []);
  const making = useMutation({
    async mutationFn(wanted: Dataset): Promise<void> {
      stop.current = new AbortController();
      const { signal } = stop.current;
      const parts: Blob[] = [];
      setDone(0);
      for await (const { text, records } of datasetSlices(pools.background, wanted, signal)) {
        parts.push(new Blob([text]));
        setDone((before) => before + records);
      }
      if (signal.aborted) return;
      download(name, new Blob(parts, { type: "application/jsonl" }));
      toast(`Downloaded ${name}`);
      onClose();
    },
  });

  return (
    <Dialog
      title="Download a dataset"
      onClose={onClose}
      actions={
        making.isPending ? (
          <Button onClick={() => stop.current?.abort()}>Stop</Button>
        ) : (
          <Button
            variant="primary"
            icon={Download}
            disabled={dataset === undefined || total > MOST_RECORDS}
            onClick={() => dataset && making.mutate(dataset)}
          >
            Download {total.toLocaleString("en-US")} {total === 1 ? "record" : "records"}
          </Button>
        )
      }
    >
      <fieldset className={styles.form} disabled={making.isPending} aria-label="What to generate">
        <Field label="Tasks">
          <Select value={chosen} options={TASK_OPTIONS} onChange={setChosen} />
        </Field>
        <Field label="Format">
          <Select value={format} options={FORMAT_OPTIONS} onChange={setFormat} />
        </Field>
        <Field label="Records for each task">
          <Input code inputMode="numeric" value={countText} onChange={(event) => setCountText(event.target.value)} />
        </Field>
        <Field label="Seed">
          <Input code inputMode="numeric" value={seedText} onChange={(event) => setSeedText(event.target.value)} />
        </Field>
      </fieldset>
      <p className={styles.hint}>{HINTS[format]}</p>
      {dataset === undefined ? (
        <Notice tone="warning">Give the count and the seed in digits alone. The count must be at least 1.</Notice>
      ) : (
        <div className={styles.command}>
          <code>
            {command.split(/(?=--)/).map((part) => (
              <span key={part}>{part}</span>
            ))}
          </code>
          <Button variant="quiet" icon={Copy} label="Copy the command" onClick={() => copyText(command, "Command")} />
        </div>
      )}
      {total > MOST_RECORDS && (
        <Notice tone="warning">
          This page makes up to {MOST_RECORDS.toLocaleString("en-US")} records. The command above has no limit.
        </Notice>
      )}
      {making.isPending && <progress className={styles.progress} aria-label="Records made" value={done} max={total} />}
      {making.error && <Notice tone="danger">The dataset could not be made. {making.error.message}</Notice>}
    </Dialog>
  );
}
