import { type RefObject, startTransition, useEffect, useState } from "react";

/** Longer than the pause of someone who is paging through episodes. */
const SETTLING_MS = 600;

/**
 * Whether to show what lies below the fold, and start the searches that it needs: once `fold` is in sight, or the
 * reader has stayed a moment. Paging through episodes then pays only for what is seen.
 */
export function useSettled(
  fold: RefObject<HTMLElement | null>,
  isRead: boolean,
): [isSettled: boolean, settleNow: () => void] {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    if (!isRead || isSettled || fold.current === null) return;
    const settle = (): void => startTransition(() => setSettled(true));
    const timer = setTimeout(settle, SETTLING_MS);
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && settle());
    observer.observe(fold.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [fold, isRead, isSettled]);
  return [isSettled, () => setSettled(true)];
}
