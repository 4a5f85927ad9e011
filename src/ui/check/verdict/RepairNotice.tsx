import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Repair, Sentence } from "../../../check/repair/repair";
import { Notice } from "../../components/Notice";
import { Tex } from "../../components/Tex";
import { SummandMark } from "./SummandMark";

function isFormula(piece: Sentence[number]): boolean {
  return typeof piece !== "string" && "latex" in piece;
}

export function RepairNotice({
  repair,
  actions,
}: {
  readonly repair: Repair;
  readonly actions?: ReactNode;
}): ReactNode {
  return (
    <Notice tone="accent" icon={Wrench} actions={actions}>
      {repair.sentence.map((piece, i, pieces) => {
        // A full stop goes inside the formula before it, or it could wrap onto a line of its own.
        if (piece === "." && isFormula(pieces[i - 1])) return null;
        if (typeof piece === "string") return piece;
        return "summand" in piece ? (
          <SummandMark key={i} index={piece.summand} />
        ) : (
          <Tex key={i} latex={pieces[i + 1] === "." ? `${piece.latex}.` : piece.latex} />
        );
      })}
    </Notice>
  );
}
