import { type Factorization, factor } from "../../algebra/factor/factor";
import type { Polynomial } from "../../algebra/polynomial";
import type { Reading } from "../../syntax/refusal";
import { evaluate, parseStrict } from "../../syntax/strict/read";
import type { Tree } from "../../syntax/tree";

/** One episode's algebra, done once: its target, calls and results repeat the same few texts. */
export class Workings {
  private readonly trees = new Map<string, Reading<Tree>>();
  private readonly values = new Map<string, Reading<Polynomial>>();
  private readonly factorizations = new Map<Polynomial, Factorization>();

  tree(text: string): Reading<Tree> {
    return remembered(this.trees, text, parseStrict);
  }

  value(text: string): Reading<Polynomial> {
    return remembered(this.values, text, () => {
      const tree = this.tree(text);
      return tree.ok ? evaluate(tree.value) : tree;
    });
  }

  factorization(p: Polynomial): Factorization {
    return remembered(this.factorizations, p, factor);
  }
}

function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  const value = memory.get(key) ?? compute(key);
  memory.set(key, value);
  return value;
}
