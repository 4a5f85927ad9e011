/** The meta tag in which a bundle's page lists its runs. */
export const BUNDLE_META = "squarely-bundle";

export interface BundledRun {
  /** As it will be in a browser that imports it. */
  readonly id: string;
  /** Of the log that it was made from. */
  readonly name: string;
  /** Of its run file, from the page. It holds a hash of the content. */
  readonly path: string;
  readonly size: number;
}
