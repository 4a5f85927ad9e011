import type { Proved, Refuted } from "../kernel/claim";
import type { Fact } from "../kernel/signs";
import type { Theorem } from "../kernel/theorem";
import type { Comparison, Span, Tree } from "../syntax/tree";
import type { Box } from "../syntax/typed/statement/statement";
import type { Certificate } from "./certificate/certificate";
import type { Gram } from "./certificate/gram";
import type { Fault } from "./certificate/summands";
import type { ClaimSource, ReadClaim } from "./claim";
import type { Context } from "./logic/context";

/** What a person or a program hands in. */
export interface Submission extends ClaimSource {
  readonly certificate: string;
}

export interface Place {
  readonly box: Box;
  readonly span: Span;
}

/** How an inequality was shown. All but "form" were filled in by a search. */
export type Method = "form" | "earlier steps" | "AM–GM" | "Cauchy–Schwarz" | "Hölder" | "parts" | "search";

/** Why a step that may well be true has not been shown. */
export type Missing =
  | { readonly kind: "reason" | "restated" | "implication" | "conclusion" }
  /** The summands of a certificate have a fault. */
  | { readonly kind: "form"; readonly fault: Fault }
  /** No case takes the points with these conditions. */
  | { readonly kind: "case" | "symmetry"; readonly conditions: readonly Fact[] }
  /** A fact that does not scale, or that a substitution can't meet everywhere, or that an expression needs for a value. */
  | { readonly kind: "homogeneity" | "reach" | "domain"; readonly fact: Fact };

export type Status =
  | { readonly kind: "holds"; readonly method?: Method; readonly theorem?: Theorem }
  /** An "=" between two expressions that differ. */
  | { readonly kind: "unequal" }
  | { readonly kind: "false"; readonly refuted: Refuted }
  | { readonly kind: "unjustified"; readonly missing: Missing }
  | { readonly kind: "unchecked" };

export interface Step extends Place {
  /** A "link" is one relation of a chain. A "conclusion" is what the proof leaves unsaid at its end. */
  readonly kind: "link" | "suffices" | "conclusion" | "case" | "wlog" | "let" | "definition" | "remark";
  /** One for a link. They are as written, before any substitution. */
  readonly comparisons: readonly Comparison[];
  /** A link whose left side is the right side of the one before. */
  readonly continues?: boolean;
  /** The link with substitutions made, and where it was checked. */
  readonly checked?: { readonly comparison: Comparison; readonly context: Context };
  /** How many cases it stands in. */
  readonly depth: number;
  readonly status: Status;
}

/** A proof that is one identity, multiplier·f = certificate, perhaps reached through other sides. */
export interface Identity extends Omit<Certificate, "theorem"> {
  readonly box: Box;
  readonly multiplier?: Tree;
}

export type Verdict = {
  /** Absent when it can't be read. */
  readonly claim?: ReadClaim;
  readonly steps: readonly Step[];
  readonly identity?: Identity;
  readonly gram?: Gram;
} & (
  | { readonly kind: "accepted"; readonly claim: ReadClaim; readonly proved: Proved; readonly fault?: undefined }
  /** No point meets the assumptions, so anything follows from them. */
  | {
      readonly kind: "contradictory";
      readonly claim: ReadClaim;
      readonly absurdity: Theorem;
      readonly fault?: undefined;
    }
  /** The first step that fails is an equation, a false inequality, or one that has not been shown. */
  | { readonly kind: "identity" | "false_step" | "unjustified"; readonly claim: ReadClaim; readonly fault?: undefined }
  /** "structural" is for the certificate, and "unreadable" for the claim. */
  | { readonly kind: "structural" | "unreadable" | "too_large"; readonly fault: Fault & Place }
);

export type VerdictKind = Verdict["kind"];
