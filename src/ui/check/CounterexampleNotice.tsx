import { TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Counterexample } from "../../explain/counterexample";
import { Notice } from "../components/Notice";
import { Words } from "./verdict/Words";

export function CounterexampleNotice({ counterexample }: { readonly counterexample: Counterexample }): ReactNode {
  return (
    <Notice tone="identity" icon={TrendingDown}>
      <strong>The claim is false.</strong> <Words sentence={counterexample.sentence} />
    </Notice>
  );
}
