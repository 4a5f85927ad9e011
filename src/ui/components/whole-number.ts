/** The largest seed or problem number that a field takes: the 15 digits that a link may hold. */
export const LARGEST_NUMBER = 10 ** 15 - 1;

export function wholeNumberIn(text: string | null): number | undefined {
  const digits = text?.trim() ?? "";
  return /^\d{1,15}$/.test(digits) ? Number(digits) : undefined;
}
