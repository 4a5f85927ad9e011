const SUBSCRIPT =
  /(?<plain>\d+(?:_\d+)*)|(?<low>[₀-₉]+|[ₐ-ₜᵢ-ᵥⱼ]+)|\[\[\s*(?<part>\d+(?:\s*,\s*\d+)*)\s*\]\]|\[\s*(?<index>\d+(?:\s*,\s*\d+)*)\s*\]| *_ *(?:\{\s*(?<braced>[A-Za-z\d]+(?:\s*,\s*[A-Za-z\d]+)*)\s*\}|(?<bare>\d+(?:_\d+)*|[A-Za-z](?:[A-Za-z](?!_))*))/y;

export interface Subscript {
  /** What joins the letter in the variable's name: x1, x_1, x_{1}, x₁, x[1] and x[[1]] give "1", and x_a gives "_a". */
  readonly suffix: string;
  readonly end: number;
  /** "plain" digits are also how an exponent looks when copied from a PDF. "bare" letters may be a product's. */
  readonly form: string;
}

export function subscriptAt(text: string, start: number, isTex: boolean): Subscript | undefined {
  SUBSCRIPT.lastIndex = start;
  const groups = SUBSCRIPT.exec(text)?.groups;
  if (groups === undefined) return undefined;
  const [form, found] = Object.entries(groups).find(([, value]) => value !== undefined) ?? ["", ""];
  // TeX lowers one letter only.
  const written = isTex && form === "bare" && !/^\d/.test(found) ? found[0] : found;
  const suffix = written.normalize("NFKC").replace(/\s*,\s*/g, "_");
  const end = SUBSCRIPT.lastIndex - found.length + written.length;
  return { suffix: /^\d/.test(suffix) ? suffix : `_${suffix}`, end, form };
}
