import type { Missing } from "../verdict.js";

/** The value of a fact that is unknown. It leads to the outcome `cannot_verify`. */
export class Gap {
  readonly missing: Missing;

  constructor(cause: Missing["cause"], detail = "") {
    this.missing = { cause, detail };
  }
}

/** Yes, no, or cannot tell. A gap matters only where knowing the fact could change the answer. */
export type Truth = boolean | Gap;

export function ifKnown<T, U>(value: T | Gap, use: (known: T) => U): U | Gap {
  return value instanceof Gap ? value : use(value);
}

export function anyOf<T>(items: readonly T[], holds: (item: T) => Truth): Truth {
  let answer: Truth = false;
  for (const item of items) {
    const truth = holds(item);
    if (truth === true) return true;
    if (answer === false) answer = truth;
  }
  return answer;
}
