import { literalText } from "../chat/literal";

/** The terminal object of appendix D that claims a certificate, without its wrapper. */
export function terminalText(certificate: string, attempts = 1, reason = "The squares expand to f."): string {
  return literalText({ success: true, is_sos: true, attempts_used: attempts, SOSPolynomial: certificate, reason });
}

/** The terminal object that denies a certificate, with a point at which the polynomial is negative. */
export function denialText(point: Readonly<Record<string, string>>): string {
  return literalText({ success: false, is_sos: false, point: { ...point } });
}
