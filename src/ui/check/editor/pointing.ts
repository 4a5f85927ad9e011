import { create } from "zustand";
import type { Place } from "../../../proving/verdict";

interface Pointing {
  /** The text behind what the pointer or the keyboard is on, for the editors to light. */
  readonly lit: readonly Place[];
  /** The text selected in an editor, for the tools. */
  readonly selected?: Place;
}

export const usePointing = create<Pointing>(() => ({ lit: [] }));

export function unlight(): void {
  usePointing.setState({ lit: [] });
}

/** Handlers that light these places while an element is hovered or focused. */
export function lighting(
  places: readonly Place[],
): Record<"onMouseEnter" | "onMouseLeave" | "onFocus" | "onBlur", () => void> {
  const light = (): void => usePointing.setState({ lit: places });
  return { onMouseEnter: light, onMouseLeave: unlight, onFocus: light, onBlur: unlight };
}
