import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Mark } from "../../../explain/steps";
import type { Span } from "../../../syntax/tree";
import { distanceOutOfSight } from "../../components/in-sight";
import { useTheme } from "../../theme";
import type { EditorProps } from "./ExpressionEditor";
import styles from "./ExpressionEditor.module.css";
import { LANGUAGE, monaco } from "./monaco";
import { usePointing } from "./pointing";

type Editor = monaco.editor.IStandaloneCodeEditor;

/** A code editor stripped to a formula box that wraps, grows with its text, and lets Tab move on. */
const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  language: LANGUAGE,
  automaticLayout: true,
  wordWrap: "on",
  wordWrapBreakBeforeCharacters: "+-−<>≥≤",
  wordWrapBreakAfterCharacters: " ,",
  wrappingIndent: "none",
  lineNumbers: "off",
  glyphMargin: false,
  folding: false,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  renderLineHighlight: "none",
  guides: { indentation: false },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, useShadows: false, horizontal: "hidden", verticalScrollbarSize: 10 },
  unusualLineTerminators: "off",
  fixedOverflowWidgets: true,
  tabFocusMode: true,
};

const WORST_LAST: readonly Mark[] = ["holds", "unjustified", "false"];

function rangeOf(model: monaco.editor.ITextModel, { start, end }: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** Monaco scrolls only itself, so the caret could leave the screen. Room above it is kept for the verdict's line. */
function revealCaret(editor: Editor): void {
  const position = editor.getPosition();
  const caret = position && editor.getScrolledVisiblePosition(position);
  if (!caret || !editor.hasTextFocus()) return;
  const top = editor.getContainerDomNode().getBoundingClientRect().top + caret.top;
  scrollBy(0, distanceOutOfSight({ top: top - 3 * caret.height, bottom: top + 2 * caret.height }));
}

export function MonacoEditor({ box, label, value, onChange, markers, caret }: EditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const theme = useTheme();
  const lit = usePointing((pointing) => pointing.lit);
  const report = useEffectEvent(onChange);

  const create = useEffectEvent((element: HTMLElement): Editor => {
    const { fontFamily, fontSize, lineHeight } = getComputedStyle(element);
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const created = monaco.editor.create(element, {
      ...OPTIONS,
      value,
      ariaLabel: label,
      theme: `squarely-${theme}`,
      fontFamily,
      fontSize: Number.parseFloat(fontSize),
      lineHeight: Number.parseFloat(lineHeight),
      lineDecorationsWidth: 1.25 * rem,
      padding: { top: 0.625 * rem, bottom: 0.625 * rem },
    });
    const model = created.getModel();
    model?.setEOL(monaco.editor.EndOfLineSequence.LF);
    if (model && caret) {
      created.setSelection(rangeOf(model, caret));
      created.focus();
    }
    return created;
  });

  useLayoutEffect(() => {
    const element = host.current;
    if (element === null) return;
    const created = create(element);
    const fit = (): void => {
      element.style.height = `${created.getContentHeight()}px`;
    };
    fit();
    created.onDidContentSizeChange(fit);
    // Monaco ignores a press on its left padding and, in Firefox, on the edge of its last line.
    created.onMouseDown(({ event }) => {
      if (created.hasTextFocus()) return;
      event.preventDefault();
      created.focus();
    });
    created.onDidChangeCursorPosition(({ source }) => {
      if (source !== "mouse") requestAnimationFrame(() => revealCaret(created));
    });
    created.onDidChangeModelContent(() => report(created.getValue()));
    created.onDidChangeCursorSelection(({ selection }) => {
      const model = created.getModel();
      if (model === null) return;
      const span = {
        start: model.getOffsetAt(selection.getStartPosition()),
        end: model.getOffsetAt(selection.getEndPosition()),
      };
      usePointing.setState({ selected: selection.isEmpty() ? undefined : { box, span } });
    });
    setEditor(created);
    return () => {
      usePointing.setState({ selected: undefined });
      created.dispose();
    };
  }, [box]);

  // An edit, unlike setValue, leaves the old text on the undo stack.
  useLayoutEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || model.getValue() === value) return;
    editor.pushUndoStop();
    editor.executeEdits(null, [{ range: model.getFullModelRange(), text: value }]);
    editor.setPosition(model.getFullModelRange().getEndPosition());
    editor.pushUndoStop();
  }, [editor, value]);

  useEffect(() => monaco.editor.setTheme(`squarely-${theme}`), [theme]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    const problems = markers.flatMap(({ span, message, mark }) => {
      const severity = mark === "unjustified" ? monaco.MarkerSeverity.Warning : monaco.MarkerSeverity.Error;
      return message === undefined ? [] : { ...rangeOf(model, span), message, severity };
    });
    monaco.editor.setModelMarkers(model, LANGUAGE, problems);
    // A line with several steps shows the worst of them.
    const marks = new Map<number, Mark>();
    for (const mark of WORST_LAST) {
      for (const { span } of markers.filter((marker) => marker.mark === mark))
        marks.set(model.getPositionAt(span.end).lineNumber, mark);
    }
    const margin = editor.createDecorationsCollection(
      [...marks].map(([line, mark]) => ({
        range: new monaco.Range(line, 1, line, 1),
        options: { firstLineDecorationClassName: `${styles.mark} ${styles[mark]}` },
      })),
    );
    return () => margin.clear();
  }, [editor, markers]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    const decorations = editor.createDecorationsCollection(
      lit
        .filter((place) => place.box === box)
        .map(({ span }) => ({ range: rangeOf(model, span), options: { className: styles.lit } })),
    );
    return () => decorations.clear();
  }, [editor, lit, box]);

  return <div ref={host} className={styles.host} />;
}
