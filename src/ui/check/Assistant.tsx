import { Lightbulb, LoaderCircle, MoveDown, Sparkles, SquarePen, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Goal } from "../../explain/assist/assist";
import type { Finding } from "../../explain/assist/finding";
import type { Submission } from "../../proving/verdict";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { runJob } from "../engine";
import styles from "./CheckScreen.module.css";
import { replaceDraft } from "./draft";
import { FindingNotice } from "./FindingNotice";
import { Revealed } from "./Revealed";
import type { Checked } from "./useExplanation";

const SEARCH_SECONDS = 20;

/** The solver stops itself at its limit, so the hard limit only catches a step that runs long. */
const HARD_SECONDS = SEARCH_SECONDS + 10;

/** `about` is the text that the search speaks of. Once that changes, it is no longer shown. */
type Search = { readonly about: Submission } & ({ readonly progress: string } | { readonly finding: Finding });

function isAbout({ about }: Search, { polynomial, certificate, given, strict }: Submission): boolean {
  return (
    about.polynomial === polynomial &&
    about.certificate === certificate &&
    about.given === given &&
    about.strict === strict
  );
}

/** The solver's four offers, and what came of the last one. */
export function Assistant({ checked: { submission, explanation } }: { readonly checked: Checked }): ReactNode {
  const [latest, setSearch] = useState<Search>();
  const running = useRef<AbortController>(undefined);
  // A result that arrived after an edit would overwrite it.
  useEffect(() => (submission ? () => running.current?.abort() : undefined), [submission]);

  const start = async (goal: Goal): Promise<void> => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    let isRunning = true;
    const report = (progress: string): void => {
      if (isRunning && !signal.aborted) setSearch({ about: submission, progress });
    };
    report("Searching");
    const finding = await runJob("assist", [goal, submission, SEARCH_SECONDS, report], {
      pool: "search",
      seconds: HARD_SECONDS,
      signal,
    }).catch((error: Error): Finding => ({ kind: "unknown", message: error.message }));
    isRunning = false;
    if (signal.aborted) {
      setSearch((search) => (running.current?.signal === signal ? undefined : search));
      return;
    }
    if (finding.kind === "proved") replaceDraft(finding.rewrite, "Certificate written");
    setSearch({ about: finding.kind === "proved" ? { ...submission, ...finding.rewrite } : submission, finding });
  };

  const search = latest && isAbout(latest, submission) ? latest : undefined;
  const isReadable = explanation?.target !== undefined;
  const isOpen = isReadable && explanation.verdict !== "accepted";
  const hasSquares = explanation?.summands.some(({ fault }) => fault === undefined);
  return (
    <div>
      <div className={styles.toolbar}>
        <Button
          variant={isOpen ? "primary" : "plain"}
          icon={Sparkles}
          disabled={!isReadable}
          onClick={() => start("find")}
        >
          Find one for me
        </Button>
        <Button icon={SquarePen} disabled={!isOpen || !hasSquares} onClick={() => start("finish")}>
          Finish mine
        </Button>
        <Button icon={Lightbulb} disabled={!isOpen} onClick={() => start("hint")}>
          Hint
        </Button>
        <Button icon={MoveDown} disabled={!isReadable} onClick={() => start("bound")}>
          Lower bound
        </Button>
      </div>
      <div aria-live="polite" className={styles.finding}>
        {search && "progress" in search && (
          <Notice
            icon={LoaderCircle}
            actions={
              <Button icon={X} onClick={() => running.current?.abort()}>
                Cancel
              </Button>
            }
          >
            {search.progress}…
          </Notice>
        )}
        {search && "finding" in search && (
          <Revealed>
            <FindingNotice finding={search.finding} />
          </Revealed>
        )}
      </div>
    </div>
  );
}
