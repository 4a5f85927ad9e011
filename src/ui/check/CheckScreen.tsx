import { Link2, Play } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState } from "react";
import type { ToolChoice } from "../../explain/tools";
import { Button, LinkButton } from "../components/Button";
import { Page } from "../components/Page";
import { copyText } from "../components/transfer";
import { hrefTo, navigate, useRoute } from "../route";
import { Assistant } from "./Assistant";
import styles from "./CheckScreen.module.css";
import { CertificatePanel, PolynomialPanel } from "./DraftPanels";
import { replaceDraft, useDrafts } from "./draft";
import { ExamplesMenu } from "./ExamplesMenu";
import { ExportMenu } from "./ExportMenu";
import { checkHref, draftInLink } from "./link";
import { PicturePanel } from "./picture/PicturePanel";
import { Revealed } from "./Revealed";
import { ToolPanel, ToolsMenu } from "./ToolPanel";
import { useExplanation } from "./useExplanation";
import { VerdictPanel } from "./VerdictPanel";

/** A link's problem becomes the draft and leaves the URL, so that a reload keeps later edits. */
function useLinkedDraft(): void {
  const { params } = useRoute();
  useLayoutEffect(() => {
    const linked = draftInLink(params);
    if (linked === undefined) return;
    replaceDraft(linked, "Link opened");
    navigate(hrefTo("check"), { replace: true });
  }, [params]);
}

export function CheckScreen(): ReactNode {
  useLinkedDraft();
  const draft = useDrafts((drafts) => drafts.draft);
  const checked = useExplanation(draft);
  const [tool, setTool] = useState<ToolChoice>();
  const { explanation, counterexample } = checked;

  const actions = (
    <>
      {explanation?.target?.playable !== undefined && (
        <LinkButton icon={Play} href={hrefTo("live", { f: explanation.target.playable })}>
          Play it live
        </LinkButton>
      )}
      <ExamplesMenu />
      <Button icon={Link2} onClick={() => copyText(new URL(checkHref(draft), location.href).href, "Link")}>
        Share
      </Button>
    </>
  );
  const menus = (
    <>
      <ToolsMenu onChoose={setTool} />
      <ExportMenu checked={checked} />
    </>
  );
  return (
    <Page
      title="Check a proof"
      lead="A sum of squares, or a proof in steps. Exact arithmetic says whether it is right, and if not, where."
      actions={actions}
    >
      <div className={styles.columns}>
        <div className={styles.column}>
          <PolynomialPanel draft={draft} checked={checked} />
          <CertificatePanel draft={draft} checked={checked} actions={menus}>
            <Assistant checked={checked} />
          </CertificatePanel>
          {tool && (
            <Revealed key={tool}>
              <ToolPanel tool={tool} checked={checked} onClose={() => setTool(undefined)} />
            </Revealed>
          )}
        </div>
        <div className={styles.column}>
          <VerdictPanel checked={checked} />
          <PicturePanel claim={explanation?.target?.claim} through={counterexample?.coordinates} />
        </div>
      </div>
    </Page>
  );
}
