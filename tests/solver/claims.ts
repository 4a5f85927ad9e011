import { readFileSync } from "node:fs";
import * as P from "../../src/algebra/polynomial";
import { sufficientBasis } from "../../src/kernel/witness";
import { formulate } from "../../src/solver/formulation/formulate";
import { MonomialIndex } from "../../src/solver/formulation/monomials";
import { readStrict } from "../../src/syntax/strict/read";
import { jsonLines } from "../support/cli";

export function read(text) {
  const reading = readStrict(text);
  if (!reading.ok) throw new Error(`${text}: ${reading.refusal.message}`);
  return reading.value;
}

export function claimOf(polynomial, constraints = [], equalities = []) {
  return { f: read(polynomial), constraints: constraints.map(read), equalities: equalities.map(read) };
}

/** A clock that stands still, so that no result depends on the machine's load. */
export const UNHURRIED = { now: () => 0, seconds: 1 };

export const CLASSICS = jsonLines(readFileSync("tests/fixtures/solver/classics.jsonl", "utf8"));

export const MOTZKIN = "x**4*y**2 + x**2*y**4 - 3*x**2*y**2 + 1";
export const SCHEIDERER = "x**4 + x*y**3 + y**4 - 3*x**2*y*z - 4*x*y**2*z + 2*x**2*z**2 + x*z**3 + y*z**3 + z**4";

/** f = zᵀGz as one block. In one variable, z lists the powers from the highest down. */
export function gramOf(text, basis = undefined) {
  const f = read(text);
  return {
    f,
    ...formulate(new MonomialIndex(f.variables), f, [{ factor: P.ONE, basis: basis ?? sufficientBasis(f) }]),
  };
}
