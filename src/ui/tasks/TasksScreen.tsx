import type { ReactNode } from "react";
import { Page } from "../components/Page";

export function TasksScreen(): ReactNode {
  return <Page title="Tasks">{null}</Page>;
}
