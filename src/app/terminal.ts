// Control characters can move the cursor, rewrite earlier lines or set the clipboard, and the
// direction overrides can make a line read as something else.
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Somebody's text as one harmless line. */
export function inert(text: string): string {
  return text.replaceAll(/\r\n|[\t\n\r]/g, " ").replaceAll(ACTIVE, escaped);
}

/** Text that may have several lines, with nothing else that a terminal would act on. */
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

export function printJson(value: unknown): void {
  const lines = JSON.stringify(value ?? null, null, process.stdout.isTTY ? 2 : 0).split("\n");
  // JSON.stringify leaves some active characters as they are. Escaped, they parse the same.
  process.stdout.write(`${lines.map((line) => line.replaceAll(ACTIVE, escaped)).join("\n")}\n`);
}

/** A command's result on standard output: one JSON value with `--json`, else text for people. */
export function print(options: { json?: boolean }, value: unknown, asText: () => string): void {
  if (options.json) printJson(value);
  else process.stdout.write(`${inertLines(asText())}\n`);
}

/** Progress, warnings and errors go to standard error. */
export function note(text: string): void {
  process.stderr.write(`${inertLines(text)}\n`);
}

const CLEAR_LINE = "\r\u001b[K";

/** On a terminal, shows what is being done and for how long, and clears that line afterwards. */
export async function withProgress<Result>(
  doing: string | (() => string),
  work: () => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const startedMs = performance.now();
  const draw = (): void => {
    const seconds = Math.floor((performance.now() - startedMs) / 1000);
    const what = typeof doing === "string" ? doing : doing();
    process.stderr.write(`${CLEAR_LINE}${what}…${seconds > 0 ? ` ${seconds} s` : ""}`);
  };
  draw();
  const timer = setInterval(draw, 1000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  }
}
