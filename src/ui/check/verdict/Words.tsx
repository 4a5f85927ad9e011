import type { ReactNode } from "react";
import type { Sentence } from "../../../explain/shown";
import { Tex } from "../../components/Tex";
import { SummandMark } from "./SummandMark";

const MARK = /^[.,]/;

export function Words({ sentence }: { readonly sentence: Sentence }): ReactNode {
  return sentence.map((piece, i) => {
    const [before, after] = [sentence[i - 1], sentence[i + 1]];
    // A full stop or a comma goes inside the formula before it, or it could wrap onto a line of its own.
    if (typeof piece === "string")
      return typeof before === "object" && "latex" in before ? piece.replace(MARK, "") : piece;
    if ("summand" in piece) return <SummandMark key={i} index={piece.summand} />;
    return <Tex key={i} latex={piece.latex + (typeof after === "string" ? (MARK.exec(after)?.[0] ?? "") : "")} />;
  });
}
