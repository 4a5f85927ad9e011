import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Repair } from "../../../check/repair/repair";
import { Notice } from "../../components/Notice";
import { Tex } from "../../components/Tex";
import { SummandMark } from "./SummandMark";

export function RepairNotice({
  repair,
  actions,
}: {
  readonly repair: Repair;
  readonly actions?: ReactNode;
}): ReactNode {
  return (
    <Notice tone="accent" icon={Wrench} actions={actions}>
      {repair.sentence.map((piece, i) => {
        if (typeof piece === "string") return piece;
        return "summand" in piece ? <SummandMark key={i} index={piece.summand} /> : <Tex key={i} latex={piece.latex} />;
      })}
    </Notice>
  );
}
