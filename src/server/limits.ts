/** What the proxy allows one request, and how many it relays at once. */
export interface Limits {
  readonly requestBytes: number;
  readonly replyCharacters: number;
  readonly outputTokens: number;
  readonly seconds: number;
  /** The owner and the viewers each have this many, so viewers can't crowd the owner out. */
  readonly concurrency: number;
}

export const OWNER_LIMITS: Limits = {
  requestBytes: 2 * 2 ** 20,
  replyCharacters: 64 * 2 ** 20,
  outputTokens: 32_768,
  seconds: 1800,
  concurrency: 8,
};

/** With these, a budget of replies also bounds the tokens that viewers can spend. */
export const VIEWER_LIMITS: Limits = { ...OWNER_LIMITS, requestBytes: 128 * 2 ** 10, outputTokens: 4096 };
