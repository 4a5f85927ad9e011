import { SquareArrowOutUpRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { Formula, Sentence } from "../../runs/analysis";
import { checkHref, type Draft } from "../check/link";
import { LinkButton } from "../components/Button";
import { Tex } from "../components/Tex";
import { LogText } from "./LogText";

/** An expression from an episode: typeset, or as written when it does not parse. */
export function Expression({
  formula,
  size = "small",
}: { readonly formula: Formula } & Pick<ComponentProps<typeof Tex>, "size">): ReactNode {
  return formula.latex === null ? <LogText text={formula.text} code /> : <Tex latex={formula.latex} size={size} />;
}

export function Words({ sentence }: { readonly sentence: Sentence }): ReactNode {
  return sentence.map((part, i) => (typeof part === "string" ? part : <Tex key={i} latex={part.latex} />));
}

export function OpenInCheck(draft: Partial<Draft>): ReactNode {
  const href = checkHref({ strict: true, ...draft });
  return <LinkButton variant="quiet" icon={SquareArrowOutUpRight} label="Open in Check" href={href} />;
}
