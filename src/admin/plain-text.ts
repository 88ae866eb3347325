// Formats text for a terminal.

// Control characters can move the cursor, rewrite earlier lines or set the clipboard, and the
// direction overrides can make a line read as something else.
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Writes each character that a terminal would act on as `\\uXXXX`. */
export function escapeControls(text: string): string {
  return text.replaceAll(
    CONTROLS,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Untrusted text as one line that is safe to print. */
export function inert(text: string): string {
  return escapeControls(text.replaceAll(/\r\n|[\t\n\r]/g, " "));
}

/** Like `inert`, but line breaks are kept. */
export function inertLines(text: string): string {
  return text.split(/\r?\n/).map(inert).join("\n");
}

/** Aligned columns. The first row is the heading, if there is one. */
export function table(rows: readonly (readonly (string | number | null)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => inert(String(cell ?? ""))));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  return cells
    .map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}
