// The published types bring in those of Node and the DOM, which logs and runs must compile without.
declare module "papaparse" {
  interface Row {
    readonly data: readonly string[];
    readonly errors: readonly { readonly code: string }[];
    readonly meta: { readonly cursor: number };
  }

  const Papa: {
    parse(text: string, options: { delimiter: string; newline?: string; step?(row: Row): void }): { data: string[][] };
    unparse(rows: readonly (readonly unknown[])[], options: { escapeFormulae: RegExp }): string;
  };
  export default Papa;
}
