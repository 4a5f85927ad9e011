import type { ReactNode } from "react";
import { Page } from "../components/Page";

export function CheckScreen(): ReactNode {
  return <Page title="Check">{null}</Page>;
}
