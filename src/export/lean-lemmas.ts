import { ANY, addSigns, cancelSigns, EQ, GE, GT, LE, LT, multiplySigns, NE, NEVER, type Signs } from "../kernel/signs";

const NAMES: Record<Signs, string> = {
  [NEVER]: "no",
  [LT]: "lt",
  [EQ]: "eq",
  [LE]: "le",
  [GT]: "gt",
  [NE]: "ne",
  [GE]: "ge",
  [ANY]: "any",
};

/** That the expression has one of these signs. It is spelled so that the expression can be read off even for none and all. */
export function proposition(signs: Signs, x: string): string {
  const spellings = {
    [LT]: `${x} < 0`,
    [EQ]: `${x} = 0`,
    [LE]: `${x} ≤ 0`,
    [GT]: `0 < ${x}`,
    [NE]: `${x} ≠ 0`,
    [GE]: `0 ≤ ${x}`,
  };
  return spellings[signs] ?? `${signs === ANY ? "Anything" : "Absurd"} ${x}`;
}

export const PRELUDE = `-- Core Lean 4, without Mathlib. Check it with \`lean FILE\`.
set_option linter.unusedVariables false
set_option linter.unusedSectionVars false
set_option maxRecDepth 100000
set_option maxHeartbeats 0
open Lean.Grind Std

variable {K : Type} [Field K] [LE K] [LT K] [LawfulOrderLT K] [IsLinearOrder K] [OrderedRing K]

def Anything (_ : K) : Prop := True
def Absurd (_ : K) : Prop := False`;

const FIXED = {
  product_signs: `(a b : K) :
    (0 < a → 0 < b → 0 < a * b) ∧ (0 < a → b < 0 → a * b < 0) ∧ (a < 0 → 0 < b → a * b < 0) ∧
    (a < 0 → b < 0 → 0 < a * b) ∧ (a = 0 → a * b = 0) ∧ (b = 0 → a * b = 0) :=
  ⟨OrderedRing.mul_pos, OrderedRing.mul_neg_of_pos_of_neg, OrderedRing.mul_neg_of_neg_of_pos,
    OrderedRing.mul_pos_of_neg_of_neg, by grind, by grind⟩`,
  square: "(a : K) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg",
  anything: "(a : K) : Anything a := trivial",
  of_inverse: "{d : K} (h : d ≠ 0) : d * d⁻¹ - 1 = 0 := by grind",
  of_equal: "{a b : K} (h : a = b) : a - b = 0 := by grind",
  same_add: "{a b c d : K} (h : a = b) (k : c = d) : a + c = b + d := by rw [h, k]",
  same_sub: "{a b c d : K} (h : a = b) (k : c = d) : a - c = b - d := by rw [h, k]",
  same_mul: "{a b c d : K} (h : a = b) (k : c = d) : a * c = b * d := by rw [h, k]",
  same_neg: "{a b : K} (h : a = b) : -a = -b := by rw [h]",
  same_pow: "{a b : K} (h : a = b) (n : Nat) : a ^ n = b ^ n := by rw [h]",
  same_div: "{a b c d v : K} (h : a = b) (k : c = d) (one : d * v - 1 = 0) : a / c = b * v := by subst h k; grind",
};

/** The facts about signs that one export uses, each stated when it is first asked for. */
export class Lemmas {
  private readonly stated = new Map<string, string>();

  get text(): string {
    return [...this.stated].map(([name, statement]) => `theorem ${name} ${statement}`).join("\n");
  }

  fixed(name: keyof typeof FIXED): string {
    this.stated.set(name, FIXED[name]);
    return name;
  }

  private state(name: string, binders: string, conclusion: string, hint = ""): string {
    this.stated.set(name, `${binders} : ${conclusion} := by\n  ${hint}grind [Anything, Absurd]`);
    return name;
  }

  private withProduct(): string {
    return `have := ${this.fixed("product_signs")} a b\n  generalize a * b = c at *\n  `;
  }

  private binary(
    rule: string,
    a: Signs,
    b: Signs,
    first: string,
    second: string,
    conclusion: string,
    hint?: string,
  ): string {
    return this.state(
      `${rule}_${NAMES[a]}_${NAMES[b]}`,
      `{a b : K} (h : ${proposition(a, first)}) (k : ${proposition(b, second)})`,
      conclusion,
      hint,
    );
  }

  add(a: Signs, b: Signs): string {
    return this.binary("add", a, b, "a", "b", proposition(addSigns(a, b), "(a + b)"));
  }

  multiply(a: Signs, b: Signs): string {
    return this.binary("mul", a, b, "a", "b", proposition(multiplySigns(a, b), "(a * b)"), this.withProduct());
  }

  cancel(product: Signs, m: Signs): string {
    return this.binary(
      "cancel",
      product,
      m,
      "(a * b)",
      "a",
      proposition(cancelSigns(product, m), "b"),
      this.withProduct(),
    );
  }

  both(a: Signs, b: Signs): string {
    return this.state(
      `both_${NAMES[a]}_${NAMES[b]}`,
      `{a : K} (h : ${proposition(a, "a")}) (k : ${proposition(b, "a")})`,
      proposition(a & b, "a"),
    );
  }

  /** From a statement about a positive multiple of b to a weaker one about b. */
  restate(from: Signs, to: Signs): string {
    return this.state(
      `as_${NAMES[from]}_${NAMES[to]}`,
      `{a b e : K} (p : 0 < a) (k : e = a * b) (h : ${proposition(from, "e")})`,
      proposition(to, "b"),
      this.withProduct(),
    );
  }

  split(signs: Signs): string {
    return this.state(
      `split_${NAMES[signs]}`,
      "(a : K)",
      `${proposition(signs, "a")} ∨ ${proposition(ANY ^ signs, "a")}`,
    );
  }

  /** Between `x relation y` and the sign of b, where the larger minus the smaller is a positive multiple of b. */
  comparison(relation: string, signs: Signs, isReversed: boolean): string {
    return this.state(
      `compare_${NAMES[signs]}${isReversed ? "_reversed" : ""}`,
      `{a b x y : K} (p : 0 < a) (h : ${isReversed ? "y - x" : "x - y"} = a * b)`,
      `x ${relation} y ↔ ${proposition(signs, "b")}`,
      this.withProduct(),
    );
  }
}
