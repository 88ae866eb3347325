/** What the contender in this process has done in the current round. Messages include edits. */
export const ledger = { statements: 0, messages: 0, searches: 0, tickets: 0 };
