export const EXIT = { yes: 0, no: 1, badInput: 2 } as const;

/** Bad usage or input. The command line prints its message and exits with 2. */
export class UsageError extends Error {}
