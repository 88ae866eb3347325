import { escapeControls, inertLines } from "../admin/plain-text.js";

export type JsonFlag = { json?: boolean };

export function printJson(value: unknown): void {
  const lines = JSON.stringify(value ?? null, null, process.stdout.isTTY ? 2 : 0).split("\n");
  // JSON.stringify leaves some control characters as they are. Escaped, they parse the same.
  process.stdout.write(`${lines.map(escapeControls).join("\n")}\n`);
}

/** A command's result on standard output: one JSON value with `--json`, else text for people. */
export function print<Value>(
  options: JsonFlag,
  value: Value,
  asText: (value: Value) => string,
): void {
  if (options.json) printJson(value);
  else process.stdout.write(`${inertLines(asText(value))}\n`);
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
