import { userInfo } from "node:os";
import type { Command } from "commander";
import { z } from "zod";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { formatMoney, type Money } from "../../travel/money.js";
import { type CommandContext, defineCommand, inert, print, runCommand, table } from "../command.js";

/** `trialPurchases` were made in the sandbox or a test mode. */
type Spent = { purchases: Money[]; trialPurchases: Money[]; searchMicroUsd: number };

export type BuyingStatus = {
  paused: boolean;
  /** Who last paused or resumed it, and when, in ISO 8601. Null if nobody has. */
  by: string | null;
  since: string | null;
  lastHour: Spent;
  lastDay: Spent;
};

const bySchema = z.object({
  by: z
    .string()
    .trim()
    .regex(
      /^\P{C}{1,200}$/u,
      "--by needs a name or an email, on one line of up to 200 characters.",
    ),
});

async function statusIn({ database: { prisma }, nowMs }: CommandContext): Promise<BuyingStatus> {
  const { authorisedSince, lastSwitch } = await import("../../store/spending/purchase-limits.js");
  const { searchSpend } = await import("../../store/spending/search-ledger.js");
  const last = await lastSwitch(prisma);
  const { hourMicroUsd, dayMicroUsd } = await searchSpend(prisma, nowMs());
  const spentIn = async (spanMs: number, searchMicroUsd: number): Promise<Spent> => ({
    purchases: await authorisedSince(prisma, nowMs() - spanMs, { real: true }),
    trialPurchases: await authorisedSince(prisma, nowMs() - spanMs, { real: false }),
    searchMicroUsd,
  });
  return {
    paused: last?.paused ?? false,
    by: last?.by ?? null,
    since: last && new Date(last.atMs).toISOString(),
    lastHour: await spentIn(HOUR_MS, hourMicroUsd),
    lastDay: await spentIn(DAY_MS, dayMicroUsd),
  };
}

async function setPaused(
  context: CommandContext,
  paused: boolean,
  by: string,
): Promise<BuyingStatus> {
  const { switchBuying } = await import("../../store/spending/purchase-limits.js");
  await switchBuying(context.database, { paused, by, atMs: context.nowMs() });
  return statusIn(context);
}

export const buyingPause = defineCommand({
  name: "buying pause",
  input: bySchema,
  run: (context, { by }) => setPaused(context, true, by),
});

export const buyingResume = defineCommand({
  name: "buying resume",
  input: bySchema,
  run: (context, { by }) => setPaused(context, false, by),
});

export const buyingStatus = defineCommand({
  name: "buying status",
  input: z.object({}),
  run: statusIn,
});

const EXAMPLES = `
Examples:
  wayleave buying pause --by ada@example.com
  wayleave buying status --json
  wayleave buying resume`;

type Output = { json?: boolean };

export function register(program: Command): void {
  const buying = program
    .command("buying")
    .description("pause or resume all buying, and see what has been spent")
    .addHelpText("afterAll", EXAMPLES);

  for (const [word, does, definition] of [
    ["pause", "refuse every new purchase, on every replica", buyingPause],
    ["resume", "allow purchases again", buyingResume],
  ] as const) {
    buying
      .command(word)
      .description(does)
      .option("--by <who>", "whom to record (default: your login name)")
      .action(async (options: Output & { by?: string }, command: Command) => {
        const input = bySchema.safeParse({ by: options.by ?? loginName() });
        if (!input.success) return command.error(input.error.issues[0]?.message ?? "");
        const status = await runCommand(definition, input.data);
        print(options, status, () => describeSwitch(status));
      });
  }

  buying
    .command("status")
    .description("say whether buying is paused, and what counts against the caps")
    .action(async (options: Output) => {
      const status = await runCommand(buyingStatus, {});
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
