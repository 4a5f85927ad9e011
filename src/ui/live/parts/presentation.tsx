import { Minimize2, Presentation } from "lucide-react";
import { type ReactNode, useLayoutEffect } from "react";
import { create } from "zustand";
import { Button } from "../../components/Button";
import { useKeys } from "../../components/useKeys";
import "./presentation.css";

const usePresenting = create<boolean>(() => false);

function present(isOn: boolean): void {
  usePresenting.setState(isOn, true);
  // Large type is the point, so it stays on where the browser has no full screen or refuses it.
  if (isOn && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  if (!isOn && document.fullscreenElement !== null) document.exitFullscreen();
}

/** While the Live screen is shown: P and Escape, and the page's large type. */
export function usePresentation(): void {
  const isOn = usePresenting();
  useKeys({ p: () => present(!isOn), Escape: isOn ? () => present(false) : undefined });
  useLayoutEffect(() => {
    if (!isOn) return;
    const follow = (): unknown => document.fullscreenElement === null && present(false);
    document.documentElement.toggleAttribute("data-presenting", true);
    document.addEventListener("fullscreenchange", follow);
    return () => {
      document.documentElement.toggleAttribute("data-presenting", false);
      document.removeEventListener("fullscreenchange", follow);
    };
  }, [isOn]);
}

export function PresentButton(): ReactNode {
  return usePresenting() ? (
    <Button variant="quiet" icon={Minimize2} label="End the presentation" onClick={() => present(false)} />
  ) : (
    <Button className="present" icon={Presentation} title="Large type, full screen (P)" onClick={() => present(true)}>
      Present
    </Button>
  );
}
