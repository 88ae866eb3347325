import { userInfo } from "node:os";
import type { Command } from "commander";
import { z } from "zod";
import type { BuyingStatus, Spent } from "../../admin/buying.js";
import { inert, table } from "../../admin/plain-text.js";
import { formatMoney, type Money } from "../../travel/money.js";
import { runOperation } from "../operations/operations.js";
import { print, type JsonFlag } from "../terminal.js";
import { checked } from "./arguments.js";

const bySchema = z
  .string()
  .trim()
  .regex(/^\P{C}{1,200}$/u, "--by needs a name or an email, on one line of up to 200 characters.");

const EXAMPLES = `
Examples:
  wayleave buying pause --by ada@example.com
  wayleave buying status --json
  wayleave buying resume`;

export function register(program: Command): void {
  const buying = program
    .command("buying")
    .description("pause or resume all buying, and see what has been spent")
    .addHelpText("afterAll", EXAMPLES);

  for (const [word, does, paused] of [
    ["pause", "refuse every new purchase, on every replica", true],
    ["resume", "allow purchases again", false],
  ] as const) {
    buying
      .command(word)
      .description(does)
      .option("--by <who>", "whom to record (default: your login name)")
      .action(async (options: JsonFlag & { by?: string }, command: Command) => {
        const by = checked(command, bySchema, options.by ?? loginName());
        print(options, await runOperation("buying set", { paused, by }), describeSwitch);
      });
  }

  buying
    .command("status")
    .description("say whether buying is paused, and what counts against the caps")
    .action(async (options: JsonFlag) => {
      const status = await runOperation("buying status");
      print(options, status, () => `${describeSwitch(status)}\n\n${describeSpend(status)}`);
    });
}

/** A container's user often has no name, and that must not stand in the way of a pause. */
function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    return "the command line";
  }
}

function describeSwitch({ paused, by, since }: BuyingStatus): string {
  if (by === null) return "Buying is on.";
  return paused
    ? `Buying is paused, by ${inert(by)} at ${since}. Allow it again with: wayleave buying resume`
    : `Buying is on, resumed by ${inert(by)} at ${since}.`;
}

function describeSpend({ lastHour, lastDay }: BuyingStatus): string {
  const sum = (amounts: Money[]): string =>
    amounts.map((amount) => formatMoney(amount, "en")).join(" + ") || "none";
  const hasTrials = lastDay.trialPurchases.length > 0;
  const row = (period: string, { purchases, trialPurchases, searchMicroUsd }: Spent): string[] => [
    period,
    sum(purchases),
    ...(hasTrials ? [sum(trialPurchases)] : []),
    `${(searchMicroUsd / 1_000_000).toFixed(3)} USD`,
  ];
  return table([
    ["In the last", "Purchases", ...(hasTrials ? ["Trial purchases"] : []), "Searches"],
    row("hour", lastHour),
    row("24 hours", lastDay),
  ]);
}
