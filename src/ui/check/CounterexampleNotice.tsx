import { TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Counterexample } from "../../check/counterexample";
import { Notice } from "../components/Notice";
import { Tex } from "../components/Tex";
import { Coordinates } from "./verdict/Coordinates";

export function CounterexampleNotice({ counterexample }: { readonly counterexample: Counterexample }): ReactNode {
  const { at, value, onBoundary } = counterexample;
  return (
    <Notice tone="identity" icon={TrendingDown}>
      <strong>{onBoundary ? "The weakened claim is false." : "The claim is false."}</strong>{" "}
      {at.length > 0 && (
        <>
          At <Coordinates at={at} />,{" "}
        </>
      )}
      <Tex latex={`f = ${value.latex}`} />, so no certificate can exist.
      {onBoundary && " The point lies on the edge that a strict assumption leaves out."}
    </Notice>
  );
}
