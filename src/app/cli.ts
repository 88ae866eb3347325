#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { errorFields } from "../travel/log.js";
import { loadCommandFiles } from "./commands/registry.js";
import { Refusal, isExplained } from "../admin/refusal.js";
import { note, printJson } from "./terminal.js";

const JSON_HELP = "print one JSON value on standard output, and all else on standard error";
const EXAMPLES = `
Examples:
  wayleave demo                      try it in a browser, with no accounts
  wayleave people import people.csv  load the directory
  wayleave serve                     run it for Slack and Teams

Settings come from the environment, then from .env in this folder.
Exit status: 0 done, 1 refused or check failed, 2 wrong usage.`;

function version(): string {
  const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  return /"version": "([^"]+)"/.exec(manifest)?.[1] ?? "unknown";
}

async function loadDotEnv(): Promise<void> {
  let text: string;
  try {
    text = readFileSync(".env", "utf8");
  } catch (error) {
    const { code } = errorFields(error);
    if (code === "ENOENT" || code === "EISDIR") return;
    throw new Refusal("bad_setting", `Cannot read .env (${code}). Run as the file's owner.`);
  }
  const { parse } = await import("dotenv");
  for (const [name, value] of Object.entries(parse(text))) {
    // A blank counts as unset here too: Compose passes one for every variable that it lacks.
    if (!process.env[name]?.trim()) process.env[name] = value;
  }
}

function offerJson(command: Command): void {
  command.commands.forEach(offerJson);
  if (!command.options.some((option) => option.long === "--json")) {
    command.option("--json", JSON_HELP);
  }
}

async function run(args: string[]): Promise<void> {
  const firstWord = args.find((arg) => !arg.startsWith("-"));
  const program = new Command("wayleave")
    .description("A self-hosted travel desk for Slack and Microsoft Teams")
    .version(version())
    .addHelpText("after", EXAMPLES)
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride()
    .hook("preAction", async (root, action) => {
      // Commander gives a flag to the first command that knows it, wherever it was written.
      if (root.getOptionValue("json")) action.setOptionValue("json", true);
      // The demo must never reach a real workspace, supplier or database.
      if (firstWord !== "demo") await loadDotEnv();
    });
  for (const file of await loadCommandFiles(firstWord)) file.register(program);
  offerJson(program);
  await program.parseAsync(args, { from: "user" });
}

// A driver's error message may quote personal data, so it is not printed. The operating system's
// errors are, since they name only a file or a port.
function describe(error: unknown): string {
  const { error: name, code, at } = errorFields(error);
  if (error instanceof Error && ("syscall" in error || code === "ERR_MODULE_NOT_FOUND")) {
    return error.message;
  }
  return `${name}${code ? ` (${code})` : ""} at ${at}`;
}

function report(error: unknown, asJson: boolean): number {
  if (error instanceof CommanderError) {
    // Commander has printed the help or the mistake already.
    if (error.exitCode === 0) return 0;
    const message = error.code === "commander.help" ? "Name a command." : error.message;
    if (asJson) printJson({ error: { code: "wrong_usage", message } });
    return 2;
  }
  const { code, message } = isExplained(error)
    ? error
    : { code: "unexpected", message: `Wayleave failed unexpectedly: ${describe(error)}` };
  note(message);
  if (asJson) printJson({ error: { code, message } });
  return 1;
}

// The reader of a pipe, such as `head`, may leave early.
process.stdout.on("error", (error) => {
  if (errorFields(error).code !== "EPIPE") throw error;
  process.exit();
});

const args = process.argv.slice(2);
try {
  await run(args);
} catch (error) {
  process.exitCode = report(error, args.includes("--json"));
  // A start that failed halfway may have left a timer or a socket open.
  setTimeout(() => process.exit(), 2_000).unref();
}
