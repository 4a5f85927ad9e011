import { create } from "zustand";

export interface Toast {
  readonly message: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export const useToast = create<{ readonly current?: Toast }>(() => ({}));

/** A passing confirmation. It replaces the last one. */
export function toast(message: string, action?: Toast["action"]): void {
  const current = { message, action };
  useToast.setState({ current });
  setTimeout(
    () => useToast.getState().current === current && useToast.setState({ current: undefined }),
    action === undefined ? 3000 : 10_000,
  );
}
