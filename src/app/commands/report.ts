import type { Command } from "commander";
import { z } from "zod";
import { runOperation } from "../operations/operations.js";
import { note, type JsonFlag } from "../terminal.js";
import { parsedBy } from "./arguments.js";

type Flags = JsonFlag & { from?: string; to?: string; includeSandbox?: boolean };

const HELP = `
Days follow the company's time zone, WAYLEAVE_TIME_ZONE.

Example:
  wayleave report transactions --from 2027-01-01 --to 2027-01-31 > january.csv`;

const day = parsedBy(
  z.iso.date().regex(/^[1-9]/),
  "Give a day that is in the calendar, written like 2027-01-31.",
);

export function register(program: Command): void {
  const report = program
    .command("report")
    .description("read the company's books")
    .addHelpText("afterAll", HELP);

  report
    .command("transactions")
    .description("print each charge, refund, fee, forfeit and credit as CSV, oldest first")
    .option("--from <day>", "the first day", day)
    .option("--to <day>", "the last day", day)
    .option("--include-sandbox", "add what the sandbox and suppliers' test modes booked")
    .action(async ({ from, to, includeSandbox = false, json }: Flags, command: Command) => {
      if (from && to && from > to) command.error(`--from ${from} is after --to ${to}. Swap them.`);
      const { leftOut } = await runOperation("report transactions", {
        from,
        to,
        withSandbox: includeSandbox,
        format: json ? "json" : "csv",
      });
      if (leftOut === 0) return;
      const rows = `${leftOut.toLocaleString("en")} sandbox ${leftOut === 1 ? "row" : "rows"}`;
      note(`Left out ${rows}, in which no real money moved. --include-sandbox adds such rows.`);
    });
}
