import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";

export type Theme = "light" | "dark";

/** No choice means the system's. */
const useChoice = create(persist<{ readonly theme?: Theme }>(() => ({}), { name: "squarely.theme", version: 1 }));

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function subscribeToSystem(listener: () => void): () => void {
  systemDark.addEventListener("change", listener);
  return () => systemDark.removeEventListener("change", listener);
}

function systemTheme(): Theme {
  return systemDark.matches ? "dark" : "light";
}

export function useTheme(): Theme {
  const system = useSyncExternalStore(subscribeToSystem, systemTheme);
  return useChoice(({ theme }) => theme) ?? system;
}

/** Choosing the system's own theme goes back to following the system. */
export function chooseTheme(theme: Theme): void {
  useChoice.setState({ theme: theme === systemTheme() ? undefined : theme });
}
