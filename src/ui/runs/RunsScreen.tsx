import type { ReactNode } from "react";
import { Page } from "../components/Page";

export function RunsScreen(): ReactNode {
  return <Page title="Runs">{null}</Page>;
}
