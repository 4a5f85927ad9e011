/** How far the page must scroll to show a stretch of the window whole. An on-screen keyboard hides part of the window. */
export function distanceOutOfSight({ top, bottom }: Pick<DOMRect, "top" | "bottom">): number {
  const { offsetTop, height } = visualViewport ?? { offsetTop: 0, height: innerHeight };
  return top < offsetTop ? top - offsetTop : Math.max(0, bottom - offsetTop - height);
}

/** Calls back whenever something may have gone out of sight or come into it. */
export function watchSight(onChange: () => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  for (const target of [window, visualViewport])
    for (const type of ["scroll", "resize"]) target?.addEventListener(type, onChange, { signal });
  const layout = new ResizeObserver(onChange);
  layout.observe(document.body);
  return () => {
    watching.abort();
    layout.disconnect();
  };
}
