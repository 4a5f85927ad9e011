import { isSameSecret, newToken } from "./guards";

/** A browser that is starting needs no longer. */
const LIFE_MS = 5 * 60_000;

/** Stands for the token on a command line, which other users of the machine can read. It is good for one use. */
export class LaunchCode {
  private issued: { readonly code: string; readonly expires: number } | undefined;

  issue(): string {
    this.issued = { code: newToken(), expires: Date.now() + LIFE_MS };
    return this.issued.code;
  }

  redeem(code: string): boolean {
    const { issued } = this;
    if (issued === undefined || Date.now() > issued.expires || !isSameSecret(code, issued.code)) return false;
    this.issued = undefined;
    return true;
  }
}
