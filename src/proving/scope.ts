import { freeVariables } from "../kernel/atoms";
import type { Fact } from "../kernel/signs";
import { keyOf, type Theorem } from "../kernel/theorem";
import { type Comparison, replaced, type Span, type Tree } from "../syntax/tree";
import type { Lemma } from "./filling/follows";
import type { Search } from "./filling/search";
import { Lemmas } from "./lemmas";
import { LinkChecker } from "./link";
import type { Context } from "./logic/context";

export interface Goal {
  readonly comparison: Comparison;
  readonly fact: Fact;
}

/** A chain that has been checked, with sides[0] − sides[i] ⋈ 0 for each i. It may be where a proof ends. */
export interface CheckedChain {
  readonly sides: readonly Tree[];
  readonly fromStart: readonly Theorem[];
  readonly citations: readonly string[];
  readonly box: "polynomial" | "certificate";
}

export interface Setting {
  readonly context: Context;
  /** The claim's goals, with substitutions made. To state one of them is not to prove it. */
  readonly claimed: readonly Goal[];
  readonly cycle: readonly string[];
  /** What the old variables have been replaced by. */
  readonly images: ReadonlyMap<string, Tree>;
  /** The keys of the hypotheses that a theorem made here may keep. */
  readonly allowed: ReadonlySet<string>;
  readonly depth: number;
  readonly lemmas: readonly Lemma[];
  readonly chains: readonly CheckedChain[];
}

/** One place in a proof: what is assumed there, and what has been shown. */
export class Scope {
  readonly lemmas: Lemmas;
  readonly links: LinkChecker;
  readonly chains: CheckedChain[];

  constructor(
    readonly setting: Setting,
    private readonly search: Search,
    private readonly granted: Set<string>,
  ) {
    const { context, claimed, cycle, lemmas, chains } = setting;
    const own = context.hypotheses.filter((each) =>
      [...each.hypotheses.keys()].every((key) => setting.allowed.has(key)),
    );
    const variables = new Set([
      ...cycle,
      ...freeVariables([...claimed.map(({ fact }) => fact), ...own].map(({ polynomial }) => polynomial)),
    ]);
    this.lemmas = new Lemmas(context, search, cycle, variables, granted, lemmas);
    this.links = new LinkChecker(context, search, () => this.lemmas.withImages(), cycle);
    this.chains = [...chains];
  }

  get context(): Context {
    return this.setting.context;
  }

  /** A scope inside this one. Its theorems may keep `assumed` as hypotheses. */
  inner(changes: Partial<Setting>, assumed: readonly Fact[]): Scope {
    const allowed = new Set([...this.setting.allowed, ...assumed.map(keyOf)]);
    return new Scope(
      { ...this.setting, lemmas: this.lemmas.all, chains: this.chains, allowed, ...changes },
      this.search,
      this.granted,
    );
  }

  substituted(tree: Tree, images = this.setting.images): Tree {
    if (images.size === 0) return tree;
    return replaced(
      tree,
      new Map([...images].map(([name, operand]) => [name, (span: Span): Tree => ({ kind: "group", operand, span })])),
    );
  }

  substitutedIn({ left, relation, right }: Comparison, images = this.setting.images): Comparison {
    return { left: this.substituted(left, images), relation, right: this.substituted(right, images) };
  }
}
