import { CornerLeftUp, Eye, EyeOff, SearchCheck } from "lucide-react";
import type { ReactNode } from "react";
import { wrapAnswer } from "../../tasks/answer";
import type { Problem } from "../../tasks/problem";
import type { Item } from "../../tasks/registry";
import { checkHref } from "../check/link";
import { Button, LinkButton } from "../components/Button";
import { Field, Segmented, TextArea } from "../components/Field";
import { Panel } from "../components/Panel";
import { Tex } from "../components/Tex";
import { updateRoute, useRoute } from "../route";
import styles from "./Attempt.module.css";
import { draftOf, responseOf, useDraft } from "./draft";
import { GradePanel } from "./GradePanel";
import { useHandwriting } from "./handwriting";
import { PRESENTATIONS } from "./presentation";
import { Equations } from "./Statement";

const MODES = [
  { value: "boxes", label: "Expression" },
  { value: "reply", label: "Whole reply" },
] as const;

/** The answer boxes for one problem, and their grade. */
export function Attempt({ item }: { readonly item: Item }): ReactNode {
  const { params } = useRoute();
  const [draft, change] = useDraft(item.task);
  const isReply = params.get("mode") === "reply";
  const isRevealed = params.has("reference");
  const fromBoxes = responseOf(item.task, draft);
  const reference = draftOf(item.task, item.reference);
  const setMode = (mode: string): void => {
    const reply = mode === "reply" && draft.reply === "" ? fromBoxes : draft.reply;
    updateRoute({ ...draft, reply, mode: mode === "reply" ? mode : undefined }, { replace: true });
  };

  return (
    <div className={styles.columns}>
      <Panel
        title="Your answer"
        actions={
          <Segmented label="What to type" options={MODES} value={isReply ? "reply" : "boxes"} onChange={setMode} />
        }
      >
        {isReply ? (
          <Field label="Reply" hint="As a model writes it. The last <<<…>>> outside its reasoning is the answer.">
            <TextArea code rows={7} value={draft.reply} onChange={(event) => change({ reply: event.target.value })} />
          </Field>
        ) : (
          <>
            {PRESENTATIONS[item.task].fields.map(({ name, label, placeholder }, _, all) => (
              <div key={name} className={styles.box}>
                <Field label={label}>
                  <TextArea
                    code
                    rows={all.length > 1 ? 2 : 4}
                    mostRows={12}
                    placeholder={`such as ${placeholder}`}
                    value={draft[name]}
                    onChange={(event) => change({ [name]: event.target.value })}
                  />
                </Field>
                <ReadAs text={draft[name]} target={item} onChange={(text) => change({ [name]: text })} />
              </div>
            ))}
            <p className={styles.hint}>
              Models must write strict syntax, and so must you: <code>*</code> in every product, <code>**</code> or{" "}
              <code>^</code> for powers, and fractions in place of decimals.
            </p>
          </>
        )}
        <div className={styles.buttons}>
          <Button
            icon={isRevealed ? EyeOff : Eye}
            aria-expanded={isRevealed}
            onClick={() => updateRoute({ reference: isRevealed ? undefined : "shown" }, { replace: true })}
          >
            {isRevealed ? "Hide the reference" : "Reveal the reference"}
          </Button>
          {item.task === "sos" && !isReply && (
            <LinkButton
              icon={SearchCheck}
              href={checkHref({ polynomial: item.problem.polynomial, certificate: draft.answer, strict: true })}
            >
              Open in Check
            </LinkButton>
          )}
        </div>
        {isRevealed && (
          <section className={styles.reference} aria-label="Reference answer">
            <Equations size="medium" of={"answer" in reference ? { f: reference.answer } : reference} />
            <div className={styles.buttons}>
              <Button
                icon={CornerLeftUp}
                onClick={() => change(isReply ? { reply: wrapAnswer(item.reference) } : reference)}
              >
                Use it as my answer
              </Button>
              <span className={styles.hint}>Any answer that passes the checks is as good.</span>
            </div>
          </section>
        )}
      </Panel>
      <GradePanel item={item} response={isReply ? draft.reply || undefined : fromBoxes} />
    </div>
  );
}

interface ReadAsProps {
  readonly text: string;
  readonly target: Problem;
  readonly onChange: (text: string) => void;
}

function ReadAs({ text, target, onChange }: ReadAsProps): ReactNode {
  const { latex, makeStrict } = useHandwriting(text, target, onChange);
  return (
    <div className={styles.reading}>
      {latex && <Tex latex={latex} size="medium" />}
      {makeStrict}
    </div>
  );
}
