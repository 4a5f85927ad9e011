import type { ReactNode } from "react";
import type { Shown } from "../../../check/shown";
import { Tex } from "../../components/Tex";

export function Coordinates({ at }: { readonly at: readonly Shown[] }): ReactNode {
  return <Tex latex={at.map(({ latex }) => `{${latex}}`).join(",\\allowbreak\\; ")} />;
}
