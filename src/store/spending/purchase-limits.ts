// Whether the company may buy now: the admins' pause, and the caps on purchases.
import sql from "sql-template-tag";
import { z } from "zod";
import { converter, readExchangeTerms, type Convert } from "../../policy/evaluate/exchange.js";
import { Gap } from "../../policy/evaluate/gap.js";
import { approximateRatesAt } from "../../travel/approximate-rates.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import type { Log } from "../../travel/log.js";
import { type Money, totals } from "../../travel/money.js";
import type { Database, Queryable } from "../db/database.js";
import { execute, instant, jsonb } from "../db/sql.js";
import { policyStore } from "../policies.js";

/** One allowance, stated in one or more currencies. Any other is converted to the first. Null is no cap. */
export type Cap = readonly Money[] | null;
export type PurchaseCaps = Record<"person" | "company", Record<"hour" | "day", Cap>>;

type Purchase = {
  /** Names the purchase. Asking again under it replaces its amounts, if the new ones are allowed. */
  key: string;
  personId: string;
  tripId: string;
  amounts: readonly Money[];
  /** False in a trial, whose purchases count only against each other. */
  real: boolean;
  nowMs: number;
};

export type BuyingSwitch = { paused: boolean; by: string; atMs: number };

/** Do not call it inside a transaction: the embedded database has one connection. */
export type PurchaseLimits = {
  authorise(purchase: Purchase): Promise<"ok" | "paused" | "over_cap">;
  /** For a purchase that is known not to have been made. */
  release(key: string): Promise<void>;
};

const SPANS_MS = { hour: HOUR_MS, day: DAY_MS };
/** The advisory lock that authorisations and the pause switch queue on. */
const PURCHASES_LOCK = 87_650_002;
/** `Convert` rounds to a minor unit, so a rate is read from a very large amount. */
const RATE_SAMPLE = 1e15;

const answerSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["ok", "paused"]) }),
  z.object({ kind: z.literal("over_cap"), whose: z.string(), period: z.string() }),
  z.object({ kind: z.literal("needs_rates"), currencies: z.array(z.string()) }),
]);

/** What a cap allows in one currency: amounts are multiplied by `rate`, then set against `limit`. */
type Allowance = { limit: number; rate: number };

export function openPurchaseLimits(
  database: Database,
  settings: PurchaseCaps,
  { log }: { log?: Log } = {},
): PurchaseLimits {
  const { prisma } = database;
  const caps = (["person", "company"] as const).flatMap((whose) =>
    (["hour", "day"] as const).flatMap((period) => {
      const cap = settings[whose][period];
      return cap ? [{ whose, period, cap }] : [];
    }),
  );

  /** One statement: it takes the lock, checks the pause and every cap, and records the purchase. */
  async function tryToAuthorise(
    { key, personId, tripId, amounts, real, nowMs }: Purchase,
    allowancesOf: (cap: readonly Money[]) => Record<string, Allowance>,
  ): Promise<z.infer<typeof answerSchema>> {
    // Money that comes back, as from a cheaper exchange, makes no room for more.
    const spent = totals(amounts.filter(({ amountMinorUnits }) => amountMinorUnits > 0));
    const checked = (spent.length > 0 ? caps : []).map(({ whose, period, cap }) => ({
      whose,
      period,
      since: new Date(nowMs - SPANS_MS[period]),
      allowances: allowancesOf(cap),
    }));
    // The function is in the migration `spending_functions`.
    const [answer] = await execute(
      prisma,
      sql`SELECT authorise_purchase(
            ${PURCHASES_LOCK}::int, ${key}, ${personId}, ${tripId}, ${real}::boolean,
            ${instant(nowMs)}, ${jsonb(spent)}, ${jsonb(checked)})`,
    );
    return answerSchema.parse(answer);
  }

  /** Without a fresh rate from the ECB, a purchase counts for the most that it could be worth. */
  async function converterAt(nowMs: number): Promise<Convert> {
    const ecb = await policyStore(database).rates();
    const approximate = { tables: approximateRatesAt(nowMs), end: "high" } as const;
    return converter(readExchangeTerms({ ecb: true }), ecb, nowMs, approximate);
  }

  return {
    async authorise(purchase) {
      const { tripId, nowMs } = purchase;
      let answer = await tryToAuthorise(purchase, statedAllowances);
      // Rates are loaded only when something was bought in a currency that a cap does not state.
      const foreign = new Set<string>();
      while (answer.kind === "needs_rates") {
        if (answer.currencies.every((currency) => foreign.has(currency))) {
          log?.error(
            {
              tripId,
              currencies: answer.currencies
                .map((one) => `${one}/${caps[0]?.cap[0]?.currency}`)
                .join(),
            },
            "A purchase was refused for want of an exchange rate. Add its currency to each WAYLEAVE_CAP_ setting",
          );
          return "over_cap";
        }
        for (const currency of answer.currencies) foreign.add(currency);
        const convert = await converterAt(nowMs);
        answer = await tryToAuthorise(purchase, (cap) => ({
          ...convertedAllowances(cap, [...foreign], convert),
          ...statedAllowances(cap),
        }));
      }
      if (answer.kind === "over_cap") {
        const { whose, period } = answer;
        log?.warn({ tripId, whose, period }, "A purchase was refused because it would pass a cap");
      }
      return answer.kind;
    },

    async release(key) {
      await prisma.authorisation.deleteMany({ where: { key } });
    },
  };
}

function statedAllowances(cap: readonly Money[]): Record<string, Allowance> {
  return Object.fromEntries(
    cap.map(({ currency, amountMinorUnits: limit }) => [currency, { limit, rate: 1 }]),
  );
}

/** Other currencies count in the cap's first. One that has no rate is left out. */
function convertedAllowances(
  [first]: readonly Money[],
  currencies: string[],
  convert: Convert,
): Record<string, Allowance> {
  const allowances: Record<string, Allowance> = {};
  if (!first) return allowances;
  for (const currency of currencies) {
    const worth = convert({ amountMinorUnits: RATE_SAMPLE, currency }, first.currency, new Set());
    if (worth instanceof Gap) continue;
    const rate = worth.amountMinorUnits / RATE_SAMPLE;
    allowances[currency] = { limit: first.amountMinorUnits, rate };
  }
  return allowances;
}

/**
 * False if it was already so. It waits for authorisations that are under way, so that none is
 * granted after a pause has returned.
 */
export function switchBuying(
  { prisma }: Pick<Database, "prisma">,
  { paused, by, atMs }: BuyingSwitch,
): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${PURCHASES_LOCK}::int)`;
    if (((await lastSwitch(tx))?.paused ?? false) === paused) return false;
    await tx.buyingSwitch.create({ data: { paused, by, at: new Date(atMs) } });
    return true;
  });
}

export async function lastSwitch(db: Queryable): Promise<BuyingSwitch | null> {
  const row = await db.buyingSwitch.findFirst({ orderBy: { seq: "desc" } });
  return row && { paused: row.paused, by: row.by, atMs: row.at.getTime() };
}

/** One sum for each currency. */
export async function authorisedSince(
  db: Queryable,
  sinceMs: number,
  only: { real: boolean },
): Promise<Money[]> {
  const sums = await db.authorisation.groupBy({
    by: "currency",
    where: { ...only, at: { gt: new Date(sinceMs) } },
    orderBy: { currency: "asc" },
    _sum: { amount: true },
  });
  return sums.map(({ currency, _sum: sum }) => ({
    amountMinorUnits: Number(sum.amount),
    currency,
  }));
}
