import { type RefObject, useLayoutEffect, useRef } from "react";

/** How near to the end, in pixels, a reader must scroll for the view to follow it again. */
const NEAR_END = 48;

/** The room left above the verdict, in pixels. */
const MARGIN = 16;

/**
 * Keeps a timeline at its end while it is played, and then at the top of its verdict. Scrolling up lets go, and
 * scrolling back to the end takes hold again.
 */
export function useFollowing(
  scroller: RefObject<HTMLElement | null>,
  verdict: RefObject<HTMLElement | null>,
  playing: boolean,
): void {
  const wasPlayed = useRef(false);
  wasPlayed.current ||= playing;
  const isActive = wasPlayed.current;
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!isActive || element === null) return;
    let [follows, lastTop] = [true, 0];
    const onScroll = (): void => {
      const { scrollHeight, scrollTop, clientHeight } = element;
      const end = Math.min(scrollHeight - clientHeight, (verdict.current?.offsetTop ?? Infinity) - MARGIN);
      // The event of our own scrolling may come after the content has grown, so only the reader's moves let go.
      if (Math.abs(end - scrollTop) < NEAR_END) follows = true;
      else if (scrollTop < lastTop || scrollTop > end) follows = false;
      lastTop = scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (follows) element.scrollTop = (verdict.current?.offsetTop ?? element.scrollHeight) - MARGIN;
    });
    for (const watched of [element, ...element.children]) observer.observe(watched);
    element.addEventListener("scroll", onScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", onScroll);
    };
  }, [scroller, verdict, isActive]);
}
