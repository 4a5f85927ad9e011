import { Crosshair, Lightbulb, LoaderCircle, MoveDown, Sparkles, SquarePen, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Goal } from "../../explain/assist/assist";
import type { Finding } from "../../explain/assist/finding";
import type { Rewrite } from "../../explain/rewrite";
import type { Submission } from "../../proving/verdict";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import styles from "./CheckScreen.module.css";
import { replaceDraft } from "./draft";
import { FindingNotice } from "./FindingNotice";
import { Revealed } from "./Revealed";
import { search as searchFor } from "./shared-search";
import type { Checked } from "./useExplanation";

const SHORTENING = "Looking for a shorter proof";

/** `about` is the text that the search speaks of. Once that changes, it is no longer shown. */
type Search = { readonly about: Submission } & ({ readonly progress: string } | { readonly finding: Finding });

function isAbout(about: Submission, { polynomial, certificate, given, strict }: Submission): boolean {
  return (
    about.polynomial === polynomial &&
    about.certificate === certificate &&
    about.given === given &&
    about.strict === strict
  );
}

/** The solver's offers, and what came of the last one. */
export function Assistant({ checked: { submission, explanation } }: { readonly checked: Checked }): ReactNode {
  const [latest, setSearch] = useState<Search>();
  const running = useRef<AbortController>(undefined);
  /** The text that the running search began with, and each that it has written since. */
  const own = useRef<Submission[]>([]);
  // A result that arrived after an edit would overwrite it.
  useEffect(() => {
    if (!own.current.some((each) => isAbout(each, submission))) running.current?.abort();
  }, [submission]);
  useEffect(() => () => running.current?.abort(), []);

  const start = async (goal: Goal): Promise<void> => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    let [about, isRunning, length] = [submission, true, Infinity];
    own.current = [submission];
    const onProgress = (progress: string): void => {
      if (isRunning && !signal.aborted) setSearch({ about, progress: length < Infinity ? SHORTENING : progress });
    };
    const onProof = (rewrite: Rewrite): void => {
      if (!isRunning || signal.aborted || rewrite.certificate.length >= length) return;
      replaceDraft(rewrite, length < Infinity ? "Shorter certificate written" : "Certificate written");
      [about, length] = [{ ...submission, ...rewrite }, rewrite.certificate.length];
      own.current.push(about);
      onProgress(SHORTENING);
    };
    onProgress("Searching");
    const finding = await searchFor(goal, submission, { onProgress, onProof }, signal);
    if (finding.kind === "proved") onProof(finding.rewrite);
    isRunning = false;
    if (signal.aborted) setSearch((search) => (running.current?.signal === signal ? undefined : search));
    else setSearch({ about, finding });
  };

  const search = latest && isAbout(latest.about, submission) ? latest : undefined;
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
        {isReadable && /(?<![\\A-Za-z]{3})k/.test(submission.polynomial) && (
          <Button icon={Crosshair} onClick={() => start("best")}>
            Best k
          </Button>
        )}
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
