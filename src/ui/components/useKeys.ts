import { useEffect, useEffectEvent } from "react";

/** Single-key shortcuts, by `KeyboardEvent.key`. They yield to typing, menus, dialogs and a focused button's Space. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (action === undefined || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const owners = `input, textarea, select, dialog, [role=menu], [role=textbox]${event.key === " " ? ", button, summary" : ""}`;
    if (event.target instanceof Element && event.target.closest(owners)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
