/**
 * Gives each variable a name that is safe in Python and in Lean. One letter with a numeric subscript stays: no keyword
 * and none of the scripts' own names, but SymPy's S and the field K, has that shape. Any other name gets a prefix and loses what is not a letter or digit.
 */
export function safeNames(variables: Iterable<string>): Map<string, string> {
  const names = new Map<string, string>();
  for (const name of new Set(variables)) {
    let safe = /^(?![SK]$)[A-Za-z]\d*$/.test(name) ? name : `v_${name.replace(/[^A-Za-z\d]/g, "")}`;
    while ([...names.values()].includes(safe)) safe += "_";
    names.set(name, safe);
  }
  return names;
}
