const DIGIT_RUN = /\d(?:[ .-]?\d){12,}/g;

/**
 * Keeps the last four digits of whatever could be a card's number. A ticket's number has 13 or 14
 * digits, and the only cards as short as that start with 3 or 4.
 */
export function withoutCardNumbers(text: string): string {
  return text.replace(DIGIT_RUN, (run) => {
    const digits = run.replace(/\D/g, "");
    return digits.length > 14 || /^[34]/.test(digits) ? `••••${digits.slice(-4)}` : run;
  });
}

/** A cell of the statement, fit to be put in a message. */
export function quoted(cell: string): string {
  return `"${withoutCardNumbers(cell).replaceAll("\n", " ").slice(0, 60)}"`;
}
