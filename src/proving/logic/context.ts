import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { encode } from "../../kernel/atoms";
import { NEVER } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { scaled } from "./rules";

/** What is assumed at one place in a proof, and what has been learnt there. `assuming` in assume.ts makes one. */
export class Context {
  /** The assumptions themselves, as opposed to their consequences. */
  readonly hypotheses: Theorem[];
  /** Polynomials that vanish, in normal form, each reduced by those before it. */
  readonly equalities: Theorem[];
  /** About primitive polynomials, by their encoding. */
  private readonly known: Map<string, Theorem>;
  /** Questions that were asked in vain since anything new was learnt. */
  readonly inVain = new Set<string>();
  /** The keys of the hypotheses that a theorem may have here. */
  private readonly assumed: Set<string>;
  /** Variables whose sign has been looked for. Only a new assumption or lemma can add to it. */
  readonly asked = new Set<string>();
  /** Those whose sign is being looked for now. The linear consequences of the assumptions ask for them again. */
  readonly asking = new Set<string>();
  contradiction: Theorem | undefined;

  constructor(outer?: Context) {
    this.hypotheses = [...(outer?.hypotheses ?? [])];
    this.equalities = [...(outer?.equalities ?? [])];
    this.known = new Map(outer?.known);
    this.assumed = new Set(outer?.assumed);
    this.contradiction = outer?.contradiction;
  }

  get facts(): Theorem[] {
    return [...this.known.values()];
  }

  lookUp(p: Polynomial): Theorem | undefined {
    if (this.known.size === 0) return undefined;
    const { content, primitive } = P.splitContent(p);
    const theorem = this.known.get(encode(primitive));
    return theorem && scaled(theorem, content);
  }

  /** Whether the theorem assumes nothing but what is assumed here. */
  allows({ hypotheses }: Theorem): boolean {
    for (const key of hypotheses.keys()) if (!this.assumed.has(key)) return false;
    return true;
  }

  /** Learns the theorem, and takes on whatever it assumes. */
  adopt(theorem: Theorem): void {
    for (const key of theorem.hypotheses.keys()) this.assumed.add(key);
    this.asked.clear();
    this.learn(theorem);
  }

  learn(theorem: Theorem): void {
    if (!this.allows(theorem)) return;
    const { content, primitive } = P.splitContent(theorem.polynomial);
    const fresh = Q.isZero(content) ? theorem : scaled(theorem, Q.divide(Q.ONE, content));
    const key = encode(primitive);
    const old = this.known.get(key) ?? Theorem.value(primitive);
    const signs = old.signs & fresh.signs;
    if (signs === old.signs) return;
    const merged = signs === fresh.signs ? fresh : Theorem.both(old, fresh);
    if (signs === NEVER) this.contradiction ??= merged;
    else this.known.set(key, merged);
    this.inVain.clear();
  }
}
