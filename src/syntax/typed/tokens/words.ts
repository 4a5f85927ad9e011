import type { Relation } from "../../tree";

// The small English of statements and proofs. Negations and alternatives are left out on purpose, so that they are named
// as not understood.

const list = (words: string): readonly string[] => words.trim().split(/\s+/);

/** In a statement, what follows one of these is assumed. */
export const ASSUMING = list(
  "let suppose supposing assume assuming if given for where when whenever with provided such satisfying satisfy satisfies subject",
);

/** After an assumption, one of these would make it an implication. */
export const CONDITIONAL = list("if when whenever");

/** In a statement, what follows one of these is to be proved. */
export const CLAIMING = list("prove show then implies have note verify");

/** What a statement may say of its variables. */
export const PROPERTIES = list(
  "positive negative nonnegative nonpositive nonzero distinct triangle acute real reals notallzero notwozero",
);

/** What "whose sum is" and "with product" are read as. */
export const TOTALS = list("withsum withproduct");

/** The properties that compare with 0. */
export const SIGNS: ReadonlyMap<string, Relation> = new Map([
  ["positive", ">"],
  ["negative", "<"],
  ["nonnegative", ">="],
  ["nonpositive", "<="],
  ["nonzero", "!="],
]);

/** They may stand among the properties, and add nothing. */
export const PADDING =
  list(`be are is all any every each the an of two three four five six strictly pairwise number numbers
  arbitrary length lengths side sides sidelengths form both`);

/** They may stand around a statement's goal, and add nothing. */
export const FRAMING = list("that we the following inequality holds hold it always one has is true to problem theorem");

export const CITATIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "AM–GM": "amgm arithmetic geometric harmonic young muirhead bunching",
    "Cauchy–Schwarz": "cauchy schwarz schwartz cs csb cbs bunyakovsky titu engel sedrakyan bergstrom",
    Hölder: "holder hoelder radon",
    Schur: "schur vornicu",
    "a classical inequality":
      "chebyshev jensen rearrangement minkowski bernoulli nesbitt maclaurin newton karamata convexity concavity mean means rms",
    "a known inequality": "known wellknown standard classical famous",
    "no common zero": "simultaneously",
    "the same sign": "samesign",
  }).flatMap(([name, words]) => list(words).map((word) => [word, name] as const)),
);

/** The words by which a proof's sentences are told apart, by what the formulas after them are. */
export const KEYWORDS = {
  wlog: list("wlog generality normalize normalise normalizing normalising scale scaling rescale rescaling"),
  assume: list("assume assuming suppose supposing"),
  let: list(
    "let letting put putting set setting substitute substituting substitution write writing define denote introduce choose take taking where exist exists",
  ),
  case: list("case subcase"),
  condition: list("if when whenever for provided"),
  otherwise: list("otherwise else"),
  suffices: list("suffices suffice sufficient enough remains need needs must want reduces reduced left"),
  equivalent: list("iff equivalent equivalently becomes ie rearranges simplifies reads transforms turns"),
  reason: list("since because as indeed follows proof"),
  result: list(
    "then so thus hence therefore consequently implies get obtain have gives yields find see now note observe claim lemma",
  ),
  remark: list("equality attained attains achieved"),
  contradiction: list("contradiction contradicting contradicts absurd impossible contrary"),
} as const;

/** A proof may use these freely. Every formula is checked, so none of them can change what is proved. */
const FILLERS = list(`
  above according add added adding addition after again algebra along already also altogether always analogous analogously
  analogues analogue and another applied applies apply applying argument assumed assumption assumptions at average before
  below between both bound bounded bounds bracket brackets by calculation can cancel cancelling canceling cases check claimed clear
  cleared clearing clearly coefficient coefficients collect collecting combine combined combining common complete completed
  completes completing computation compute conclude concludes conclusion condition conditions consequence consider
  constraint convex concave corresponding cover covers covered cross cube cubing cycle cyclic cyclically deduce definition degree denominator denominators
  desired difference differences direct directly discarding distinguish divide divided dividing does done drop dropping due earlier easily easy
  either end estimate estimates even everything evident evidently exactly expand expanded expanding expansion expression fact factor
  factored factoring factorization factorisation factorize factorizing factors final finally finish finishes first former fraction fractions from further furthermore
  get gets getting give given giving go goal greatest group grouping hand handled has having here homogeneity homogeneous homogenize homogenizing homogenise homogenising
  hypotheses hypothesis identical identity immediate immediately imply in inequalities instead into invariant it its itself just
  key know larger largest last latter leads least like likewise line lines loss made make makes making manifestly maximum may meaning means method middle minimum
  more moreover move moving multiplied multiply multiplying namely needed new next notice noting numerator numerators observation obtained obvious obviously
  on once ones only onto order ordered ordering original other others our out over pair pairs part parts perfect permutations permuting plainly plug plugging
  power powers preceding previous product products proved proven proves proving qed quantity raising ravi rearrange rearranged rearranging recall reduce relation relations remaining
  required respectively rest result resulting results rewrite rewrites rewriting rewritten right root roots same second shown showing shows sign signs similar
  similarly simple simplification simplify simplifying simply smaller smallest solution some sos split square squared squares squaring statement step steps still
  subtract subtracting sum summand summands summed summing sums symmetric symmetrically symmetry tangent term terms than their them there these they third this
  those through times together trick trivial trivially twice under up us use used uses using value values variable variables version via wanted was way
  weighted weights well were what which while whose will wish wished without word words work written yield yielding zero
  about accordingly achieve actually amount analog apart argue arrive attain auxiliary back basic become been being bring but call change come compare comparison
  consideration constant contain continue convenience course deal demonstrate derive describe develop discriminant display do eliminate elementary employ entire
  equation especially establish estimation evaluate exact example express familiar fix follow formula function general good handle help however idea
  implication important insert inside invoke isolate keep later lead lies linear look lower main matter merely much multiplication multiple necessarily
  nonnegativity obey observe only outside own particular perform permutation permute pick point polynomial positivity possible precise proceed produce
  property purpose put quadratic quick quotient radical radicand raise rational reach read ready reason reciprocal refer regroup remain remark remove repeat replace
  require resp return reverse routine satisfy say see separate settle should similar since single situation solve start state straightforward strict strong structure
  suitable sure take termwise them thereby therein thing thrice thus too top total transform treat try turn type ultimately unchanged upon upper usual valid verification
  vanish vector sequence triple etc ditto doing ends summation majorize majorise sorted opposite oppositely increasing
  decreasing monotonic equally adds sees saw gave took seen found said yet far afterwards overall whereas though although
  time very view whence whole why within worth would you
  lagrange brahmagupta decrease increase nothing pigeonhole principle dirichlet bigger biggest monotone manipulation transpose infer confirm examine
  cubic quartic binomial trinomial corollary proposition sharp tight fortunate question exercise approach crucial useful inverse absolute parenthesis
  parentheses respective flip direction preserve legitimate allow permitted safe hereby besides nevertheless meanwhile alternative essential basically
  ordinary dehomogenize vertex parabola sought manner fashion member splitting break decompose decomposition extract pull convert boil down nice neat
  little small tedious lengthy messy brute force
`);

const KNOWN = new Set(
  [
    ASSUMING,
    CLAIMING,
    TOTALS,
    PROPERTIES,
    PADDING,
    FRAMING,
    FILLERS,
    [...CITATIONS.keys()],
    ...Object.values(KEYWORDS),
  ].flat(),
);

const INFLECTING = new Set([...FILLERS, ...FRAMING, ...CLAIMING]);

export const NEGATIONS = list("no not cannot never none neither nor");

/** Never products, although no sentence may use them but in the phrases below. */
const RESERVED = new Set([
  ...NEGATIONS,
  ...list("or xor non unless except integer integers natural odd greater less most equal equals exceeds"),
]);

/** Words that only join are understood in their other forms too: "versions", "grouped", "strongly". */
function isInflected(word: string): boolean {
  const stems = [
    word.replace(/(?:e?s|e?d|ing|ly)$/, ""),
    word.replace(/(?:es|ed|ing)$/, "e"),
    word.replace(/i(?:es|ed)$/, "y"),
    word.replace(/s$/, ""),
  ];
  return stems.some((stem) => stem.length > 3 && INFLECTING.has(stem));
}

export function isUnderstood(word: string): boolean {
  return KNOWN.has(word) || isInflected(word);
}

export function isEnglish(word: string): boolean {
  return isUnderstood(word) || RESERVED.has(word);
}

/** Several words that act as one sign or word, longest first. */
export const PHRASES: readonly (readonly [
  readonly string[],
  { relation: Relation } | { word: string } | { name: string },
])[] = (
  [
    ["no two of which are zero", { word: "notwozero" }],
    ["no two of them are zero", { word: "notwozero" }],
    ["whose product is", { word: "withproduct" }],
    ["whose sum is", { word: "withsum" }],
    ["greater than or equal to", { relation: ">=" }],
    ["less than or equal to", { relation: "<=" }],
    ["if and only if", { word: "iff" }],
    ["not all zero", { word: "notallzero" }],
    ["not both zero", { word: "notallzero" }],
    ["not less than", { relation: ">=" }],
    ["not greater than", { relation: "<=" }],
    ["not equal to", { relation: "!=" }],
    ["left hand side", { name: "LHS" }],
    ["right hand side", { name: "RHS" }],
    ["or equivalently", { word: "equivalently" }],
    ["left side", { name: "LHS" }],
    ["right side", { name: "RHS" }],
    ["greater than", { relation: ">" }],
    ["less than", { relation: "<" }],
    ["at least", { relation: ">=" }],
    ["at most", { relation: "<=" }],
    ["equal to", { relation: "=" }],
    ["non negative", { word: "nonnegative" }],
    ["non positive", { word: "nonpositive" }],
    ["non zero", { word: "nonzero" }],
    ["same sign", { word: "samesign" }],
    ["same signs", { word: "samesign" }],
    ["such that", { word: "such" }],
    ["triangle inequality", { word: "minkowski" }],
    ["with product", { word: "withproduct" }],
    ["with sum", { word: "withsum" }],
    ["summing to", { word: "withsum" }],
    ["triangle with", { word: "triangle" }],
    ["equals", { relation: "=" }],
    ["exceeds", { relation: ">" }],
  ] as const
).map(([phrase, meaning]) => [list(phrase), meaning]);
