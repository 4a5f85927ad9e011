// The published types bring in those of Node and the DOM, which this folder must compile without.
declare module "papaparse" {
  const Papa: { unparse(rows: readonly (readonly unknown[])[], options: { escapeFormulae: RegExp }): string };
  export default Papa;
}
