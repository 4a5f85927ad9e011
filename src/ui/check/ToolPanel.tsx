import { Copy, Replace, X } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import type { ToolChoice } from "../../explain/tools";
import { Button } from "../components/Button";
import { Loading } from "../components/EmptyState";
import { Field, Input } from "../components/Field";
import { Menu, MenuGroup, MenuItem } from "../components/Menu";
import { Notice } from "../components/Notice";
import { Panel } from "../components/Panel";
import { Tex } from "../components/Tex";
import { copyText } from "../components/transfer";
import { useJob } from "../engine";
import styles from "./CheckScreen.module.css";
import { replaceDraft } from "./draft";
import { usePointing } from "./editor/pointing";
import { ReadAs } from "./ReadAs";
import type { Checked } from "./useExplanation";

interface ToolLook {
  readonly title: string;
  readonly group: "The paper’s four tools" | "More algebra";
  /** Labels for the inputs that the tool takes. */
  readonly order?: string;
  readonly other?: string;
}

const TOOLS: Record<ToolChoice, ToolLook> = {
  expand: { title: "Expand", group: "The paper’s four tools" },
  collect: { title: "Collect", group: "The paper’s four tools", order: "By the variable" },
  reorder: { title: "Reorder", group: "The paper’s four tools", order: "Order of variables" },
  factor: { title: "Factor", group: "The paper’s four tools" },
  horner: { title: "Horner form", group: "More algebra", order: "Order of variables" },
  symmetric: { title: "Symmetric reduction", group: "More algebra", order: "Symmetric in" },
  divide: { title: "Divide", group: "More algebra", other: "Divisor g", order: "Order of variables" },
  gcd: { title: "Extended gcd", group: "More algebra", other: "With g" },
};

const CHOICES = Object.keys(TOOLS) as ToolChoice[];

export function ToolsMenu({ onChoose }: { readonly onChoose: (tool: ToolChoice) => void }): ReactNode {
  const hasSelection = usePointing(({ selected }) => selected !== undefined);
  return (
    <Menu title={hasSelection ? "Tools on the selection" : "Tools"} variant="quiet" align="end">
      {[...new Set(CHOICES.map((tool) => TOOLS[tool].group))].map((group) => (
        <MenuGroup key={group} title={group}>
          {CHOICES.filter((tool) => TOOLS[tool].group === group).map((tool) => (
            <MenuItem key={tool} onSelect={() => onChoose(tool)}>
              {TOOLS[tool].title}
            </MenuItem>
          ))}
        </MenuGroup>
      ))}
    </Menu>
  );
}

interface Props {
  readonly tool: ToolChoice;
  readonly checked: Checked;
  readonly onClose: () => void;
}

/** Applies one tool to the selection, or else to f, and follows both as they change. */
export function ToolPanel({ tool, checked: { submission, explanation }, onClose }: Props): ReactNode {
  const look = TOOLS[tool];
  const [order, setOrder] = useState("");
  const [other, setOther] = useState("");
  const selected = usePointing((pointing) => pointing.selected);
  const job = useJob("applyCheckTool", [{ tool, submission, selection: selected, order, other }], {
    keepPrevious: true,
  });
  const { data: result, error, isPlaceholderData: stale } = job;
  const variables = explanation?.target?.variables.map(({ text }) => text) ?? [];

  return (
    <Panel
      title={`${look.title}: ${selected === undefined ? "the polynomial" : "the selection"}`}
      actions={<Button variant="quiet" icon={X} label="Close the tool" onClick={onClose} />}
    >
      {(look.order || look.other) && (
        <div className={styles.toolbar}>
          {look.other && (
            <Field inline label={look.other}>
              <Input code value={other} onChange={(event) => setOther(event.target.value)} />
            </Field>
          )}
          {look.order && (
            <Field inline label={look.order}>
              <Input
                code
                size={12}
                placeholder={variables.slice(0, tool === "collect" ? 1 : undefined).join(", ")}
                value={order}
                onChange={(event) => setOrder(event.target.value)}
              />
            </Field>
          )}
        </div>
      )}
      {error && <Notice tone="warning">{error.message}</Notice>}
      {!error && result === undefined && <Loading>Working…</Loading>}
      {result?.kind === "refused" && <Notice>{result.message}</Notice>}
      {result?.kind === "done" && (
        <div className={styles.result} aria-busy={stale}>
          {selected && (
            <ReadAs caption="Read as">
              <Tex size="small" latex={result.input} />
            </ReadAs>
          )}
          {result.parts.map(({ name, text, latex }) => (
            <Fragment key={name ?? ""}>
              <Tex size="medium" latex={name === undefined ? latex : `${name} = ${latex}`} />
              <Button variant="quiet" icon={Copy} label="Copy the result" onClick={() => copyText(text, "Result")} />
            </Fragment>
          ))}
          {result.note && <p className={styles.hint}>{result.note}</p>}
          {result.replaced !== undefined && selected && (
            <div>
              <Button
                icon={Replace}
                disabled={stale}
                onClick={() => replaceDraft({ [selected.box]: result.replaced }, "Selection replaced")}
              >
                Replace the selection
              </Button>
            </div>
          )}
        </div>
      )}
    </Panel>
  );
}
