import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Repair } from "../../../explain/repair/repair";
import { Notice } from "../../components/Notice";
import { Words } from "./Words";

export function RepairNotice({
  repair,
  actions,
}: {
  readonly repair: Repair;
  readonly actions?: ReactNode;
}): ReactNode {
  return (
    <Notice tone="accent" icon={Wrench} actions={actions}>
      <Words sentence={repair.sentence} />
    </Notice>
  );
}
