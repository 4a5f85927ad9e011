import { hrefTo } from "../route";

/** What the Check screen holds. */
export interface Draft {
  readonly polynomial: string;
  readonly certificate: string;
  readonly given: string;
  readonly strict: boolean;
}

/** A link that opens Check on this text. Users keep these links, so `f`, `c`, `given` and `syntax` never change meaning. */
export function checkHref({ polynomial, certificate, given, strict }: Partial<Draft>): string {
  return hrefTo("check", { f: polynomial, c: certificate, given, syntax: strict ? "strict" : undefined });
}

export function draftInLink(params: URLSearchParams): Draft | undefined {
  if (!params.has("f") && !params.has("c")) return undefined;
  return {
    polynomial: params.get("f") ?? "",
    certificate: params.get("c") ?? "",
    given: params.get("given") ?? "",
    strict: params.get("syntax") === "strict",
  };
}
