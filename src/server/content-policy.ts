/**
 * The page loads nothing from, and sends nothing to, any other origin. Inline styles stay allowed because Monaco and
 * KaTeX lay out with them.
 */
export const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Browsers ignore `frame-ancestors` in a meta tag, so only the header has it. */
export const CONTENT_POLICY_HEADER = `${CONTENT_POLICY}; frame-ancestors 'none'`;
