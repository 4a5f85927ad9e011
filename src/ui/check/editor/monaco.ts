import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/wordOperations/register";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

export const LANGUAGE = "polynomial";

monaco.languages.register({ id: LANGUAGE });

// No pair closes itself or wraps a selection: most certificates start with "(", which must replace what is selected.
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  brackets: [
    ["(", ")"],
    ["[", "]"],
    ["{", "}"],
  ],
  autoClosingPairs: [],
});

// Colour only: the parser in the worker decides what the text means.
monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/(\^|\*\*)(\s*)(\d+|\{\d+\})/, ["operator", "", "exponent"]],
      [/[⁰¹²³⁴-⁹⁻]+/, "exponent"],
      [/\\[A-Za-z]+|\\.|_\{?(?:cyc|sym)\}?|\$/, "command"],
      [/[A-Za-zα-ω](?:_?\d+)?/, "variable"],
      [/\d*\.?\d+|[¼-¾⅐-⅞]/, "number"],
      [/[-+*/^=<>≥≤−·×,]/, "operator"],
      [/[()[\]{}]/, "@brackets"],
    ],
  },
});

/** Monaco takes only hex colours, so these repeat the design tokens. */
const PALETTES = {
  light: { base: "vs", ink: "#1c1d24", faint: "#626571", accent: "#3547c9", exponent: "#6a4bb0", surface: "#f4f3ef" },
  dark: {
    base: "vs-dark",
    ink: "#e9eaee",
    faint: "#969aa8",
    accent: "#9aa7ff",
    exponent: "#bda4f5",
    surface: "#15171c",
  },
} as const;

for (const [name, { base, ink, faint, accent, exponent, surface }] of Object.entries(PALETTES)) {
  const colours = {
    "": ink,
    variable: ink,
    number: accent,
    exponent,
    operator: faint,
    command: faint,
    delimiter: faint,
  };
  monaco.editor.defineTheme(`squarely-${name}`, {
    base,
    inherit: false,
    rules: Object.entries(colours).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      "editor.background": surface,
      "editor.foreground": ink,
      "editor.selectionBackground": `${accent}38`,
      "editor.inactiveSelectionBackground": `${accent}28`,
      "editorBracketMatch.background": `${accent}26`,
      "editorBracketMatch.border": `${accent}80`,
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((depth) => [`editorBracketHighlight.foreground${depth}`, faint])),
      focusBorder: "#00000000",
    },
  });
}

// Monaco measures characters once, and may do so before the font has arrived.
document.fonts.addEventListener("loadingdone", () => monaco.editor.remeasureFonts());

export { monaco };
