import { WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Purpose } from "../../harness/strict-form";
import type { Problem } from "../../tasks/problem";
import { Button } from "../components/Button";
import { useJob } from "../engine";

interface Handwriting {
  /** Undefined while the text has no reading. */
  readonly latex: string | undefined;
  /** The button that rewrites the text, where it is not yet strict. */
  readonly makeStrict: ReactNode;
}

/** How a person's expression reads. It may be typed as in Check, though only its strict form counts. */
export function useHandwriting(
  text: string,
  target: Problem,
  onChange: (text: string) => void,
  purpose?: Purpose,
): Handwriting {
  const { data, isPlaceholderData } = useJob("readHandwriting", [text, target, purpose], {
    pool: "typing",
    keepPrevious: true,
  });
  const rewritten = data?.rewritten;
  // While the last key is still being read, the rewriting belongs to other text.
  const makeStrict = rewritten !== undefined && (
    <Button
      variant="quiet"
      icon={WandSparkles}
      title={rewritten}
      onClick={() => !isPlaceholderData && onChange(rewritten)}
    >
      Make it strict
    </Button>
  );
  return { latex: data?.latex, makeStrict };
}
