import * as Z from "../algebra/integer";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { type Atom, atomOf } from "../kernel/atoms";
import { domainOf } from "../kernel/normal-form";
import { ANY, addSigns, EQ, type Fact, GE, GT, multiplySigns, NEVER, type Signs } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import { evaluated } from "../proving/certificate/written";
import { vanishes } from "../proving/logic/equations";
import { negation } from "../proving/logic/rules";
import { polynomialText } from "../syntax/print/text";
import { type Comparison, childrenOf, type Tree } from "../syntax/tree";
import { definitionsUsed, Exported, isAtomic } from "./elementary/exported";
import type { Accepted } from "./formats";
import { Lemmas, PRELUDE, proposition } from "./lean-lemmas";
import { leanComparison, RELATIONS } from "./lean-statement";

/**
 * A positive multiple of a polynomial, with integer coefficients. Only signs matter, and `grind` treats each fraction as
 * a variable with an equation, which makes an identity many times slower to check.
 */
interface Multiple {
  readonly expression: string;
  readonly scale: Rational;
}

/** With a proof that it has one of the signs, whose holes the expression fills. An inverse still goes by its name. */
interface Signed extends Multiple {
  readonly signs: Signs;
  readonly proof: string;
}

const LONGEST_CHAIN = 12;

const ZERO: Signed = { expression: "(0 : K)", scale: Q.ONE, signs: EQ, proof: "(rfl : (0 : K) = 0)" };

function isZero({ expression, signs }: Signed): boolean {
  return expression === ZERO.expression && signs === EQ;
}

/** An expression as typed, the same with each quotient as a product, and a proof that they are equal. */
interface Translated {
  readonly typed: string;
  readonly plain: string;
  readonly proof: string;
}

/**
 * The claim as typed, over any ordered field, for core Lean 4. Roots, absolute values and maxima are variables with
 * their defining facts. Signs are proved by explicit terms, so that `grind` has only ring identities left.
 */
export function leanExport(verdict: Accepted): string {
  return new LeanWriter(verdict).write();
}

/** The divisors that hold a variable or a root, inner ones first. */
function divisorsIn(tree: Tree): Tree[] {
  if (isAtomic(tree)) return [];
  const inner = childrenOf(tree).flatMap(divisorsIn);
  return tree.kind === "reciprocal" ? [...inner, tree] : inner;
}

/** Lean otherwise spends most of its time on finding out that each exponent is a natural number. */
function withTypedExponents(text: string): string {
  return text.replace(/\^ ?(\d+)/g, "^($1:Nat)");
}

class LeanWriter {
  private readonly lemmas = new Lemmas();
  private readonly identities = new Map<string, string>();
  private readonly exported: Exported;
  private readonly divisors: readonly Tree[];
  /** Theorems that are used more than once, which get a `have` of their own. */
  private readonly shared = new Map<Theorem, string>();
  private readonly hypotheses = new Map<string, string>();

  constructor(private readonly verdict: Accepted) {
    const { goals, assumptions } = verdict.claim.statement;
    this.divisors = [...goals, ...assumptions].flatMap(({ left, right }) => [left, right].flatMap(divisorsIn));
    const isOne = (reciprocal: Tree): Polynomial =>
      P.subtract(P.multiply(evaluated(childrenOf(reciprocal)[0]), evaluated(reciprocal)), P.ONE);
    this.exported = new Exported(verdict.claim, verdict.proved.theorems, (context) =>
      this.divisors.map(
        (each) => vanishes(context, isOne(each)) ?? Theorem.assume({ polynomial: isOne(each), signs: EQ }),
      ),
    );
  }

  write(): string {
    const { claim } = this.verdict;
    const { exported } = this;
    const { goals, assumptions } = claim.statement;
    const uses = new Map<Theorem, number>();
    for (const premise of exported.steps.flatMap(({ derivation }) => derivation.premises))
      uses.set(premise, (uses.get(premise) ?? 0) + 1);
    const lines = exported.steps.flatMap((theorem) => {
      if (
        (uses.get(theorem) ?? 0) < 2 ||
        (theorem.derivation.premises.length === 0 && theorem.derivation.rule !== "normal-form")
      )
        return [];
      const binders = [...theorem.hypotheses.values()]
        .map((fact) => ` (${this.nameOf(fact)} : ${this.statement(fact)})`)
        .join("");
      const proof = this.proofOf(theorem, theorem);
      this.shared.set(theorem, `step_${this.shared.size + 1}`);
      return `have ${this.shared.get(theorem)}${binders} : ${this.statement(theorem)} :=\n    ${proof}`;
    });
    const given = assumptions.map((comparison, i) => ({
      fact: claim.hypotheses[i],
      ...this.comparison(comparison, claim.hypotheses[i]),
    }));
    // One assumption's quotient may rest on another, so each waits for those that its own translation needs.
    const waiting = given.map((each, i) => ({
      ...each,
      line: `have ${this.nameOf(each.fact)} := (${each.equivalence}).mp given_${i + 1}`,
    }));
    const isReady = ({ equivalence }: { equivalence: string }): boolean =>
      !waiting.some(({ fact }) => new RegExp(`\\b${this.nameOf(fact)}\\b`).test(equivalence));
    while (waiting.length > 0) lines.push(waiting.splice(Math.max(0, waiting.findIndex(isReady)), 1)[0].line);
    const conclusions = goals.map((goal, i) => this.comparison(goal, claim.goals[i]));
    const proofs = conclusions.map(
      ({ equivalence }, i) => `(${equivalence}).mpr ${this.proofOf(exported.theorems[i], claim.goals[i])}`,
    );

    const stated = new Set(claim.statement.variables);
    const functions = exported.atoms.filter(({ atom }) => atom.kind !== "inverse");
    const variables = [...stated, ...functions.map(({ name }) => name)].map((name) => exported.names.get(name));
    const binders = [
      ...(variables.length > 0 ? [`(${variables.join(" ")} : K)`] : []),
      ...given.map(({ text }, i) => `(given_${i + 1} : ${text})`),
      ...[...exported.context.hypotheses.slice(given.length), ...exported.extra].map(
        (fact) => `(${this.nameOf(fact)} : ${this.statement(fact)})`,
      ),
      ...functions.flatMap(({ name, atom, isClaimed }) => this.definitions(name, atom, isClaimed)),
    ];
    const spare = exported.variables
      .filter((name) => !stated.has(name))
      .map((name) => `have ${exported.names.get(name)} : K := 0`);
    const notes = [
      ...(functions.some(({ isClaimed }) => !isClaimed)
        ? ["The proof takes roots or absolute values of its own. They are assumed to exist, as they do in the reals."]
        : []),
      ...(exported.extra.length > 0
        ? [
            `The hypotheses ${exported.extra.map((fact) => this.nameOf(fact)).join(", ")} are not the claim's: that part of the proof is not formalised here.`,
          ]
        : []),
    ];
    const inverses = exported.atoms.flatMap(({ name, atom }) =>
      atom.kind === "inverse" ? `let ${exported.names.get(name)} : K := ${this.text(atom.of[0])}⁻¹` : [],
    );
    const body = [...spare, ...inverses, ...lines, `exact ${proofs.length > 1 ? `⟨${proofs.join(", ")}⟩` : proofs[0]}`];
    const statement = `theorem certified${binders.map((binder) => `\n    ${binder}`).join("")} :\n    ${conclusions.map(({ text }) => text).join(" ∧ ")}`;
    const theorem = `${this.withInverses(statement)} := by\n${body.map((line) => `  ${withTypedExponents(line)}`).join("\n")}`;
    const used = new Set(theorem.match(/plain_\d+/g));
    const identities = [...this.identities]
      .filter(([, name]) => used.has(name))
      .map(([identity, name]) => `theorem ${name} ${withTypedExponents(identity)} := by grind`)
      .join("\n");
    return `${[PRELUDE, this.lemmas.text, identities, (notes.length > 0 ? `/-- ${notes.join("\n")} -/\n` : "") + theorem].join("\n\n")}\n`;
  }

  private withInverses(text: string): string {
    const inverses = this.exported.atoms.filter(({ atom }) => atom.kind === "inverse");
    return inverses.reduceRight(
      (each, { name, atom }) =>
        each.replace(new RegExp(`\\b${this.exported.names.get(name)}\\b`, "g"), () => `${this.text(atom.of[0])}⁻¹`),
      text,
    );
  }

  private definitions(name: string, atom: Atom, isClaimed: boolean): string[] {
    const own = this.exported.names.get(name);
    const axioms = Theorem.definition(name).map((axiom) => `(${this.nameOf(axiom)}_${own} : ${this.statement(axiom)})`);
    if (atom.kind === "max") return axioms;
    const [power, inside] =
      atom.kind === "root"
        ? [`${own} ^ ${atom.index}`, this.text(atom.of[0])]
        : [`${own} ^ 2`, `${this.text(atom.of[0])} ^ 2`];
    // A root that the proof takes may be defined in one case only.
    const guard = isClaimed
      ? ""
      : domainOf(atom)
          .map((condition) => `${this.statement(condition)} → `)
          .join("");
    return [...axioms, `(is_${own} : ${guard}${power} = ${inside})`];
  }

  private text(p: Polynomial): string {
    // Lean's kernel merges sorted lists of terms, which takes quadratic time along a chain of sums.
    if (p.terms.length > LONGEST_CHAIN) {
      const half = p.terms.length >> 1;
      const halves = [p.terms.slice(0, half), p.terms.slice(half)].map((terms) => P.fromTerms(p.variables, terms));
      return `(${halves.map((each) => this.text(each)).join(" + ")})`;
    }
    const text = polynomialText(this.exported.renamed(p)).replaceAll("**", "^");
    return p.variables.length === 0 ? `(${text} : K)` : /^\w+$/.test(text) ? text : `(${text})`;
  }

  private integral(p: Polynomial): Multiple {
    const scale = P.isZero(p) ? Q.ONE : Q.divide(Q.ONE, Q.abs(P.contentOf(p)));
    return { expression: this.text(P.scale(p, scale)), scale };
  }

  private statement({ polynomial, signs }: Fact): string {
    return proposition(signs, this.integral(polynomial).expression);
  }

  /** As a multiple of 1. */
  private positive(scale: Rational): Signed {
    const expression = this.text(P.constant(scale));
    return { expression, scale, signs: GT, proof: this.plain(proposition(GT, expression)) };
  }

  private nameOf(fact: Fact): string {
    const name = this.hypotheses.get(keyOf(fact)) ?? `fact_${this.hypotheses.size + 1}`;
    this.hypotheses.set(keyOf(fact), name);
    return name;
  }

  /** A statement that `grind` proves with nothing assumed, as a theorem of its own, applied to its variables. */
  private plain(statement: string): string {
    const known = new Set(this.exported.names.values());
    const variables = [...new Set(statement.match(/[A-Za-z]\w*/g))].filter((word) => known.has(word) && word !== "K");
    const whole = `${variables.length > 0 ? `(${variables.join(" ")} : K) ` : ""}: ${statement}`;
    const name = this.identities.get(whole) ?? `plain_${this.identities.size + 1}`;
    this.identities.set(whole, name);
    return `(${[name, "(K := K)", ...variables].join(" ")})`;
  }

  /** For another multiple of the same polynomial. */
  private restated({ expression, scale, signs, proof }: Signed, wanted: Multiple, wantedSigns = signs): string {
    if (expression === wanted.expression && signs === wantedSigns && !proof.includes(" _)")) return proof;
    const ratio = this.positive(Q.divide(scale, wanted.scale));
    const identity = this.plain(`${expression} = ${ratio.expression} * ${wanted.expression}`);
    return `(${this.lemmas.restate(signs, wantedSigns)} ${ratio.proof} ${identity} ${proof})`;
  }

  private proofOf(theorem: Theorem, { polynomial, signs }: Fact): string {
    return this.restated(this.signed(theorem), this.integral(polynomial), signs);
  }

  private sum(all: readonly Signed[]): Signed {
    const terms = all.filter((term) => !isZero(term));
    if (terms.length <= 1) return terms[0] ?? ZERO;
    const scale = Q.of(
      terms.reduce((common, term) => Z.lcm(common, term.scale.numerator), 1n),
      terms.reduce((common, term) => Z.gcd(common, term.scale.denominator), 0n),
    );
    // Halving keeps the terms shallow.
    const total = (list: readonly Signed[]): Signed => {
      if (list.length === 1) return this.product(this.positive(Q.divide(scale, list[0].scale)), list[0]);
      const [a, b] = [list.slice(0, list.length >> 1), list.slice(list.length >> 1)].map(total);
      return {
        expression: `(${a.expression} + ${b.expression})`,
        scale,
        signs: addSigns(a.signs, b.signs),
        proof: `(${this.lemmas.add(a.signs, b.signs)} ${a.proof}\n      ${b.proof})`,
      };
    };
    return total(terms);
  }

  private product(a: Signed, b: Signed): Signed {
    // The kernel makes one pass for each term of the left factor.
    if (a.expression.length > b.expression.length) return this.product(b, a);
    const scale = Q.multiply(a.scale, b.scale);
    if ([a, b].some(isZero) && multiplySigns(a.signs, b.signs) === EQ) return ZERO;
    const isOne = ({ expression, signs }: Signed): boolean => expression === "(1 : K)" && signs === GT;
    if (isOne(a) || isOne(b)) return { ...(isOne(a) ? b : a), scale };
    return {
      expression: `(${a.expression} * ${b.expression})`,
      scale,
      signs: multiplySigns(a.signs, b.signs),
      proof: `(${this.lemmas.multiply(a.signs, b.signs)} ${a.proof} ${b.proof})`,
    };
  }

  private anything(p: Polynomial): Signed {
    return { ...this.integral(p), signs: ANY, proof: `(${this.lemmas.fixed("anything")} _)` };
  }

  private signed(theorem: Theorem): Signed {
    const { derivation, polynomial, signs } = theorem;
    const [[a, b], { lemmas }] = [derivation.premises, this];
    const whole = (proof: string): Signed => ({ ...this.integral(polynomial), signs, proof });
    const step = this.shared.get(theorem);
    if (step !== undefined)
      return whole(`(${[step, ...[...theorem.hypotheses.values()].map((fact) => this.nameOf(fact))].join(" ")})`);
    switch (derivation.rule) {
      case "assume":
        return whole(this.nameOf(theorem));
      case "value":
        return signs === ANY ? this.anything(polynomial) : whole(this.plain(this.statement(theorem)));
      case "square": {
        const { expression, scale } = this.integral(derivation.base);
        return {
          expression: `(${expression} ^ 2)`,
          scale: Q.power(scale, 2),
          signs: GE,
          proof: `(${lemmas.fixed("square")} _)`,
        };
      }
      case "sum":
        // Beside a contradiction, nothing needs to be known of the other terms.
        return this.sum(
          derivation.premises.map((premise) =>
            signs === NEVER && premise.signs !== NEVER ? this.anything(premise.polynomial) : this.signed(premise),
          ),
        );
      case "product":
        return this.product(this.signed(a), this.signed(b));
      case "both":
        return whole(`(${lemmas.both(a.signs, b.signs)} ${this.proofOf(a, a)} ${this.proofOf(b, b)})`);
      case "cancel": {
        const [m, f] = [this.signed(b), this.integral(polynomial)];
        const wanted = { expression: `(${m.expression} * ${f.expression})`, scale: Q.multiply(m.scale, f.scale) };
        return whole(`(${lemmas.cancel(a.signs, b.signs)} ${this.restated(this.signed(a), wanted)} ${m.proof})`);
      }
      case "cases": {
        const { first } = derivation;
        const branches = [
          [first, a],
          [negation(first), b],
        ] as const;
        const arms = branches.map(
          ([fact, branch]) => `\n      (fun ${this.nameOf(fact)} => ${this.proofOf(branch, theorem)})`,
        );
        return whole(
          `(show ${this.statement(theorem)} from (${lemmas.split(first.signs)} ${this.integral(first.polynomial).expression}).elim${arms.join("")})`,
        );
      }
      case "discharge": {
        const [{ hypothesis }, inner] = [derivation, this.signed(a)];
        return {
          ...inner,
          proof: `((fun (${this.nameOf(hypothesis)} : ${this.statement(hypothesis)}) => ${inner.proof}) ${this.proofOf(b, hypothesis)})`,
        };
      }
      case "definition":
        return whole(`${this.nameOf(theorem)}_${this.exported.names.get(derivation.atom)}`);
      case "normal-form":
        return this.sum(
          definitionsUsed(derivation.of).map(({ name, factor }) =>
            this.product(this.anything(factor), this.defining(name)),
          ),
        );
      default:
        throw new Error(`"${derivation.rule}" is no elementary rule`);
    }
  }

  private defining(name: string): Signed {
    const [atom, own] = [atomOf(name) as Atom, this.exported.names.get(name)];
    const [inside, conditions] = [this.text(atom.of[0]), domainOf(atom).map((condition) => this.nameOf(condition))];
    if (atom.kind === "inverse")
      return {
        expression: `(${inside} * ${own} - 1)`,
        scale: Q.ONE,
        signs: EQ,
        proof: `(${this.lemmas.fixed("of_inverse")} ${conditions[0]})`,
      };
    const isClaimed = this.exported.atoms.some((each) => each.name === name && each.isClaimed);
    const expression = atom.kind === "root" ? `(${own} ^ ${atom.index} - ${inside})` : `(${own} ^ 2 - ${inside} ^ 2)`;
    return {
      expression,
      scale: Q.ONE,
      signs: EQ,
      proof: `(${this.lemmas.fixed("of_equal")} (${[`is_${own}`, ...(isClaimed ? [] : conditions)].join(" ")}))`,
    };
  }

  /** The comparison as typed, and a proof that it is equivalent to the fact. */
  private comparison({ left, relation, right }: Comparison, fact: Fact): { text: string; equivalence: string } {
    const [a, b] = [left, right].map((side) => this.translated(side));
    const isReversed = relation.startsWith("<");
    const [larger, smaller] = isReversed ? [b, a] : [a, b];
    const { expression, scale } = this.integral(fact.polynomial);
    const ratio = this.positive(Q.divide(Q.ONE, scale));
    const identity = this.plain(`${larger.plain} - ${smaller.plain} = ${ratio.expression} * ${expression}`);
    const equal = `((${this.lemmas.fixed("same_sub")} ${larger.proof} ${smaller.proof}).trans ${identity})`;
    return {
      text: leanComparison({ left, relation, right }, (leaf) => this.text(evaluated(leaf))),
      equivalence: `${this.lemmas.comparison(RELATIONS[relation], fact.signs, isReversed)} ${ratio.proof} ${equal}`,
    };
  }

  private translated(tree: Tree): Translated {
    const same = (text: string): Translated => ({ typed: text, plain: text, proof: `(rfl : (${text} : K) = ${text})` });
    const joined = (
      a: Translated,
      sign: string,
      b: Translated,
      lemma: "same_add" | "same_sub" | "same_mul",
    ): Translated => {
      const [typed, plain] = [`(${a.typed} ${sign} ${b.typed})`, `(${a.plain} ${sign} ${b.plain})`];
      return typed === plain
        ? same(typed)
        : { typed, plain, proof: `(${this.lemmas.fixed(lemma)} ${a.proof} ${b.proof})` };
    };
    const divided = (a: Translated, reciprocal: Tree): Translated => {
      const [b, value] = [this.translated(childrenOf(reciprocal)[0]), this.text(evaluated(reciprocal))];
      const one = this.exported.theorems[this.verdict.proved.theorems.length + this.divisors.indexOf(reciprocal)];
      const proof = this.restated(this.signed(one), { expression: `(${b.plain} * ${value} - 1)`, scale: Q.ONE }, EQ);
      return {
        typed: `(${a.typed} / ${b.typed})`,
        plain: `(${a.plain} * ${value})`,
        proof: `(${this.lemmas.fixed("same_div")} ${a.proof} ${b.proof} ${proof})`,
      };
    };
    if (isAtomic(tree) || tree.kind === "variable" || tree.kind === "number") return same(this.text(evaluated(tree)));
    switch (tree.kind) {
      case "sum":
        return tree.terms
          .slice(1)
          .reduce(
            (total, term) =>
              term.kind === "negation"
                ? joined(total, "-", this.translated(term.operand), "same_sub")
                : joined(total, "+", this.translated(term), "same_add"),
            this.translated(tree.terms[0]),
          );
      case "product":
        return tree.factors
          .slice(1)
          .reduce(
            (total, factor) =>
              factor.kind === "reciprocal"
                ? divided(total, factor)
                : joined(total, "*", this.translated(factor), "same_mul"),
            this.translated(tree.factors[0]),
          );
      case "reciprocal":
        return divided(same("(1 : K)"), tree);
      case "negation": {
        const { typed, plain, proof } = this.translated(tree.operand);
        return { typed: `(-${typed})`, plain: `(-${plain})`, proof: `(${this.lemmas.fixed("same_neg")} ${proof})` };
      }
      case "power": {
        const [{ typed, plain, proof }, n] = [
          this.translated(tree.base),
          Q.toText(P.asConstant(evaluated(tree.exponent)) ?? Q.ONE),
        ];
        return {
          typed: `(${typed} ^ ${n})`,
          plain: `(${plain} ^ ${n})`,
          proof: `(${this.lemmas.fixed("same_pow")} ${proof} ${n})`,
        };
      }
      default:
        return this.translated(childrenOf(tree)[0]);
    }
  }
}
