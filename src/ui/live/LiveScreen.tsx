import type { ReactNode } from "react";
import { Page } from "../components/Page";

export function LiveScreen(): ReactNode {
  return <Page title="Live">{null}</Page>;
}
