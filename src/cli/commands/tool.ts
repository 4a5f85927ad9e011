import type { Command } from "commander";

export function addTool(_program: Command): void {}
