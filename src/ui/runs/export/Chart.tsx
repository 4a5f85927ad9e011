import * as Plot from "@observablehq/plot";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import styles from "./Chart.module.css";

/**
 * A chart for the width that there is. One that asks for more scrolls. Lengths are in pixels at a root font size of
 * 16. Give each linked mark a `title`, which names the link.
 */
export type Drawing = (width: number) => Plot.PlotOptions;

function draw(drawing: Drawing, width: number): SVGElement | HTMLElement {
  const style = { fontFamily: "var(--font-text)", fontSize: "11px", color: "var(--ink-faint)", overflow: "visible" };
  return Plot.plot({ width, style, ...drawing(width) });
}

export function Chart({ label, drawing }: { readonly label: string; readonly drawing: Drawing }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const box = ref.current;
    if (box === null) return;
    const scale = (): number => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const measure = (): void => setWidth(Math.floor(box.clientWidth / scale()));
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const box = ref.current;
    if (box === null || width === 0) return;
    const svg = draw(drawing, width);
    const drawn = Number(svg.getAttribute("width"));
    box.dataset.scrolls = String(drawn > width);
    if (drawn > width) svg.style.minWidth = `${drawn / 16}rem`;
    // Plot labels its groups, which have no role that could take a label.
    for (const group of svg.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
    for (const link of svg.querySelectorAll("a")) link.setAttribute("aria-label", link.textContent);
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", label);
    // The audit redraws a chart as it goes, which must not take the keyboard's place from it.
    const focused = [...box.querySelectorAll<Element>("a")].indexOf(document.activeElement ?? box);
    box.replaceChildren(svg);
    svg.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  }, [width, label, drawing]);

  return <div ref={ref} className={styles.chart} />;
}

const PAINT = ["fill", "stroke", "color", "font-family"];

const FILE_WIDTH = 480;

/** The chart as a file that stands alone: in the light theme, with its colours written out, and without links. */
export function chartFile(drawing: Drawing): Blob {
  const stage = document.body.appendChild(document.createElement("div"));
  stage.appendChild(draw(drawing, FILE_WIDTH)).style.background = "white";
  stage.style.colorScheme = "light";
  for (const element of stage.querySelectorAll<SVGElement>("svg, svg *")) {
    const computed = getComputedStyle(element);
    for (const name of PAINT) {
      if (element.getAttribute(name)?.includes("var(")) element.setAttribute(name, computed.getPropertyValue(name));
      if (element.style.getPropertyValue(name)) element.style.setProperty(name, computed.getPropertyValue(name));
    }
  }
  stage.remove();
  for (const link of stage.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return new Blob([new XMLSerializer().serializeToString(stage.children[0])], { type: "image/svg+xml" });
}
