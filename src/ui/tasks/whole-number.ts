export function wholeNumberIn(text: string | null): number | undefined {
  const digits = text?.trim() ?? "";
  return /^\d{1,15}$/.test(digits) ? Number(digits) : undefined;
}
