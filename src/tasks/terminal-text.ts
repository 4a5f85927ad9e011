import { literalText } from "../chat/literal";

/** The terminal object of appendix D that claims a certificate, without its wrapper. */
export function terminalText(certificate: string, attempts = 1, reason = "The squares expand to f."): string {
  return literalText({ success: true, is_sos: true, attempts_used: attempts, SOSPolynomial: certificate, reason });
}
