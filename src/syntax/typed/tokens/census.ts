import { GREEK } from "../../names";
import type { Lexeme, Source } from "./lexer";
import { FUNCTIONS } from "./spellings";
import { isEnglish } from "./words";

/** How letters are used over a whole claim or a whole proof, which is the evidence for reading any one run of them. */
export class Census {
  /** Stems that are variables beyond doubt: known ones, and those that stand by themselves somewhere. */
  readonly alone = new Set<string>();
  /** Names that occur where they can be nothing else: not as the e of 1e-3, nor as the x of x(1). */
  readonly names = new Set<string>();
  private readonly runs = new Map<string, number>();
  /** Every product is written with `*`, as a program writes it. */
  readonly isProgram: boolean;
  readonly hasExponents: boolean;

  constructor(
    sources: readonly Source[],
    /** Variables that were declared, or for a proof, all those of its claim. They may be whole words. */
    readonly known: readonly string[],
    readonly isProof = false,
  ) {
    for (const name of known) {
      this.names.add(name);
      this.alone.add(name.replace(/[\d_].*/, ""));
    }
    let [hasStar, hasJuxtaposition] = [false, false];
    for (const { lexemes, text } of sources) {
      hasStar ||= text.includes("*");
      lexemes.forEach((lexeme, i) => {
        if (lexeme.kind !== "letters" || FUNCTIONS.has(lexeme.letters)) return;
        const { letters, subscript } = lexeme;
        if (letters.length > 2 && isEnglish(letters.toLowerCase())) return;
        if (isPowerOfTen(lexemes, i) || indexAfter(lexemes, i) !== undefined) return;
        hasJuxtaposition ||= ["number", "letters", "close"].includes(lexemes[i - 1]?.kind);
        if (letters.length === 1) this.alone.add(letters);
        for (const letter of new Set(letters)) this.runs.set(letter, (this.runs.get(letter) ?? 0) + 1);
        if (isProof) return;
        for (const name of factorsOf(letters, subscript?.suffix)) this.names.add(name);
      });
    }
    this.isProgram = hasStar && !hasJuxtaposition;
    this.hasExponents = hasStar || sources.some(({ lexemes }) => lexemes.some(({ kind }) => kind === "^"));
  }

  /** Whether a letter of one run also stands outside that run. */
  occursElsewhere(letter: string): boolean {
    return this.alone.has(letter) || (this.runs.get(letter) ?? 0) > 1;
  }
}

/** The variables of a run of letters, should it be a product. */
export function factorsOf(letters: string, suffix = ""): string[] {
  return GREEK.has(letters) ? [letters + suffix] : [...letters.slice(0, -1), letters.slice(-1) + suffix];
}

/** Whether the lexeme is an e that could be that of 1e3 or 2.5E-4. */
export function isPowerOfTen(lexemes: readonly Lexeme[], i: number): boolean {
  const [e, sign, digits] = [lexemes[i], lexemes[i + 1], lexemes[i + 2]];
  if (e?.kind !== "letters" || e.letters.toLowerCase() !== "e" || e.gap !== undefined) return false;
  if (lexemes[i - 1]?.kind !== "number" || lexemes[i - 2]?.kind === "^") return false;
  if (e.subscript !== undefined) return e.subscript.form === "plain" && /^\d+$/.test(e.subscript.suffix);
  const isTight = sign?.gap === undefined && digits?.gap === undefined;
  return (
    isTight && (sign?.kind === "+" || sign?.kind === "-") && digits?.kind === "number" && /^\d+$/.test(digits.text)
  );
}

/** MATLAB's x(1), and SymPy's x{\left(1 \right)}: the subscript, and how many lexemes it takes. */
export function indexAfter(lexemes: readonly Lexeme[], i: number): { suffix: string; count: number } | undefined {
  const [owner, first] = [lexemes[i], lexemes[i + 1]];
  if (first?.kind !== "open" || first.gap !== undefined || owner.kind !== "letters" || owner.subscript)
    return undefined;
  const spelled = lexemes.slice(i + 1, i + 8).map((lexeme) => {
    if (lexeme.kind === "open" || lexeme.kind === "close")
      return `${lexeme.bracket.replace("group", "{}")[lexeme.kind === "open" ? 0 : 1]}`;
    return lexeme.kind === "number" ? lexeme.text : lexeme.kind;
  });
  const match = /^(?:\{ \( (\d+(?: , \d+)?) \) \}|\( (\d+(?: , \d+)?) \))/.exec(spelled.join(" "));
  return match === null
    ? undefined
    : { suffix: (match[1] ?? match[2]).replace(" , ", "_"), count: match[0].split(" ").length };
}
