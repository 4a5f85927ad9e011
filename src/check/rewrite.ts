import type { Claim } from "../proving/cone-proof";
import { readChain, type Submission } from "../syntax/typed/submission";
import { restatePolynomial } from "./restate";
import { verify } from "./verify";

/** New text for the boxes. The polynomial changes only when its box also held the certificate. */
export interface Rewrite {
  readonly polynomial: string;
  readonly certificate: string;
}

/** Turns strict text into what a person would type here. */
export type Style = (text: string) => string;

const asCarets: Style = (text) => text.replaceAll("**", "^");

/** Tidiest first. Leaving out `*` can spell a name, as p·i does, so each is tried against the verifier. */
export function stylesFor({ polynomial, certificate, strict }: Submission): Style[] {
  const written = polynomial + certificate;
  if (written.includes("**")) return [(text) => text];
  if (strict || written.includes("*")) return [asCarets];
  return [
    (text) =>
      asCarets(text)
        .replace(/(?<![A-Za-z_]{2}|[A-Za-z_]\d+)\*/g, "")
        .replaceAll("*", " "),
    asCarets,
  ];
}

/** The first way of writing a certificate that the verifier accepts, so that nothing unverified is ever offered. */
export function firstVerified(
  submission: Submission,
  claim: Claim,
  writers: readonly ((style: Style) => string)[],
): Rewrite | undefined {
  const beside = (polynomial: string): Rewrite | undefined => {
    for (const write of writers) {
      for (const style of stylesFor(submission)) {
        const rewrite = { polynomial, certificate: write(style) };
        if (verify({ ...submission, ...rewrite }).kind === "accepted") return rewrite;
      }
    }
    return undefined;
  };
  return beside(submission.polynomial) ?? beside(restatePolynomial(claim.f, readChain(submission).variables));
}
