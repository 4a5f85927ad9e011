import { useMutation } from "@tanstack/react-query";
import { flatRollup } from "d3-array";
import { type ReactNode, useMemo, useState } from "react";
import { ANSWER_PLACES, DETECTED, FIRST_USER_TURN, type Picks, sourceWords } from "../../../logs/places";
import { distinctOf } from "../../../runs/columns";
import { counted } from "../../../runs/figures";
import type { EpisodeSummary } from "../../../runs/summary";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { updateRun } from "../../storage/runs";
import type { RunIndex } from "../../storage/summaries";

const GIVEN = "Given by the run file";

interface Subject {
  readonly title: string;
  findingOf(summary: EpisodeSummary): string;
  placesIn(summaries: readonly EpisodeSummary[]): { value: string; label: string }[];
}

const SUBJECTS: Record<keyof Picks, Subject> = {
  targetField: {
    title: "Target polynomial",
    findingOf({ task, kind, targetSource }) {
      if (targetSource === undefined) return task === null ? "Not found" : GIVEN;
      return `${kind === "doubtful-target" ? "Doubtful" : "Found"} in ${sourceWords(targetSource)}`;
    },
    placesIn: (summaries) =>
      [...new Set([...distinctOf(summaries, "targetFields").keys()].flat()), FIRST_USER_TURN].map((value) => ({
        value,
        label: value,
      })),
  },
  answerPlace: {
    title: "Answer",
    findingOf({ answerPlace, kind, outcome }) {
      if (answerPlace !== undefined) return `Found in ${ANSWER_PLACES[answerPlace]}`;
      if (kind === "answer-not-found") return "Not found";
      return outcome === "premature" || outcome === "ungraded" ? "None given" : GIVEN;
    },
    placesIn: () => Object.entries(ANSWER_PLACES).map(([value, label]) => ({ value, label })),
  },
};

interface PickDialogProps {
  readonly index: RunIndex;
  readonly subject: keyof Picks;
  readonly onClose: () => void;
}

/** Says where the targets or the answers were found, and lets the user pick another place. */
export function PickDialog({ index: { run, summaries }, subject, onClose }: PickDialogProps): ReactNode {
  const { title, findingOf, placesIn } = SUBJECTS[subject];
  const findings = useMemo(
    () => flatRollup(summaries, ({ length }) => length, findingOf).sort(([, a], [, b]) => b - a),
    [summaries, findingOf],
  );
  const places = useMemo(() => placesIn(summaries), [summaries, placesIn]);
  const current = run[subject] ?? DETECTED;
  const [place, setPlace] = useState(current);
  const pick = useMutation({ mutationFn: () => updateRun(run.id, { [subject]: place }), onSuccess: onClose });
  if (
    summaries.every(
      (summary) =>
        SUBJECTS.targetField.findingOf(summary) === GIVEN &&
        summary.answerPlace === undefined &&
        summary.kind !== "answer-not-found",
    )
  ) {
    return (
      <Dialog title={title} onClose={onClose}>
        <p>Each episode states its own problem and rules, so there is nothing to pick.</p>
      </Dialog>
    );
  }
  const regrade = (
    <Button variant="primary" disabled={place === current} onClick={() => pick.mutate()}>
      Grade again
    </Button>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={regrade}>
      <div>
        {findings.map(([finding, count]) => (
          <p key={finding}>
            {finding} for {counted(count, "episode")}.
          </p>
        ))}
      </div>
      <Field label="Take it from" hint="Every episode is graded and audited again. Notes and tags stay.">
        <Select
          value={place}
          options={[{ value: DETECTED, label: "Wherever it is detected" }, ...places]}
          onChange={setPlace}
        />
      </Field>
      {pick.error && <Notice tone="danger">{describeStorageError(pick.error)}</Notice>}
    </Dialog>
  );
}
