import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { Refusal } from "../../../admin/refusal.js";
import { note, print, printJson } from "../../terminal.js";
import { checked } from "../arguments.js";

type Options = { json?: boolean; jsonl?: boolean; locale: string; now?: string; timeZone?: string };

const EXAMPLES = `
Each line for --jsonl is {"id", "text", "locale", "now"}; only "text" is required. Each answer is
{"id", "origin", "destination", "departDate", "returnDate", "cabin", "ask", "wishes"}.

Examples:
  wayleave parse "need to be in london tues morning, back thurs night"
  wayleave parse --locale pt-BR --json "SP pra BSB sexta q vem"
  wayleave parse --jsonl < requests.jsonl`;

export function register(program: Command): void {
  program
    .command("parse")
    .description("show how the built-in reader understands a request, with no database or model")
    .argument("[text...]", "the message, in English or Portuguese")
    .option("--jsonl", "answer each line of standard input with one line")
    .option("--locale <tag>", "the writer's locale, which decides what 12/03 means", "en-US")
    .option("--now <time>", "when it was written, such as 2027-03-01T09:00:00-08:00")
    .option("--time-zone <name>", "the writer's time zone (default: that of --now, or else yours)")
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], options: Options, command: Command) => {
      if (words.length > 0 === Boolean(options.jsonl)) {
        command.error("Give either a message to read, or --jsonl and messages on standard input.");
      }
      const { answer, answerLine, describe, requestSchema } =
        await import("../../../tools/parse/answers.js");
      const text = words.join(" ");
      const request = checked(command, requestSchema, { ...options, text });

      if (!options.jsonl) {
        const result = answer(request, Date.now());
        if (result.error) throw new Refusal("message_too_long", result.error);
        return print(options, result, () => describe(result));
      }
      let lineNumber = 0;
      for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
        lineNumber++;
        if (line.trim() === "") continue;
        const { isMalformed, ...result } = answerLine(line, request, Date.now());
        if (isMalformed) {
          note(`Line ${lineNumber}: ${result.error}`);
          process.exitCode = 1;
        }
        if (process.stdout.isTTY) process.stdout.write(`${JSON.stringify(result)}\n`);
        else printJson(result);
        if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
      }
    });
}
