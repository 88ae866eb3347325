// Whether the company may buy now: the admins' pause, and the caps on purchases.
import { converter, readExchangeTerms, type Convert } from "../../policy/evaluate/exchange.js";
import { Gap } from "../../policy/evaluate/gap.js";
import { approximateRatesAt } from "../../travel/approximate-rates.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import type { Log } from "../../travel/log.js";
import { type Money, totals } from "../../travel/money.js";
import type { Database, Transaction } from "../db/database.js";
import { policyStore } from "../policies.js";
import { takeTurn } from "./lock.js";

/** One allowance, stated in one or more currencies. Any other is converted to the first. Null is no cap. */
export type Cap = readonly Money[] | null;
export type PurchaseCaps = Record<"person" | "company", Record<"hour" | "day", Cap>>;

export type Purchase = {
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

/** Call it outside your own transactions: the embedded database has one connection. */
export type PurchaseLimits = {
  authorise(purchase: Purchase): Promise<"ok" | "paused" | "over_cap">;
  /** For a purchase that is known not to have been made. */
  release(key: string): Promise<void>;
  /** False if it was already so. */
  pause(by: string): Promise<boolean>;
  resume(by: string): Promise<boolean>;
  isPaused(): Promise<boolean>;
};

const SPANS_MS = { hour: HOUR_MS, day: DAY_MS };
const KEPT_MS = 2 * DAY_MS;

export function openPurchaseLimits(
  database: Database,
  settings: PurchaseCaps,
  { nowMs: clock = Date.now, log }: { nowMs?: () => number; log?: Log } = {},
): PurchaseLimits {
  const { prisma } = database;
  const policies = policyStore(database);
  const caps = (["person", "company"] as const).flatMap((whose) =>
    (["hour", "day"] as const).flatMap((period) => {
      const cap = settings[whose][period];
      return cap ? [{ whose, period, cap }] : [];
    }),
  );

  /** Without a fresh rate from the ECB, a purchase counts for the most that it could be worth. */
  async function converterAt(nowMs: number): Promise<Convert> {
    const ecb = caps.length > 0 ? await policies.rates() : null;
    const approximate = { tables: approximateRatesAt(nowMs), end: "high" } as const;
    return converter(readExchangeTerms({ ecb: true }), ecb, nowMs, approximate);
  }

  async function fits(tx: Transaction, purchase: Purchase, convert: Convert): Promise<boolean> {
    const { key, personId, tripId, amounts, real, nowMs } = purchase;
    for (const { whose, period, cap } of caps) {
      const others = await authorisedSince(tx, nowMs - SPANS_MS[period], {
        real,
        key: { not: key },
        ...(whose === "person" && { personId }),
      });
      const share = shareOf(cap, [...others, ...amounts], convert);
      if (share instanceof Gap) {
        log?.error(
          { tripId, currencies: share.missing.detail },
          "A purchase was refused for want of an exchange rate. Add its currency to each WAYLEAVE_CAP_ setting",
        );
        return false;
      }
      if (share > 1) {
        log?.warn({ tripId, whose, period }, "A purchase was refused because it would pass a cap");
        return false;
      }
    }
    return true;
  }

  return {
    async authorise(purchase) {
      const { key, personId, tripId, real, nowMs } = purchase;
      const convert = await converterAt(nowMs);
      return prisma.$transaction(async (tx) => {
        await takeTurn(tx, "purchases");
        if ((await lastSwitch(tx))?.paused) return "paused";
        const amounts = spending(purchase.amounts);
        if (amounts.length > 0 && !(await fits(tx, { ...purchase, amounts }, convert)))
          return "over_cap";

        await tx.authorisation.deleteMany({
          where: { OR: [{ key }, { at: { lt: new Date(nowMs - KEPT_MS) } }] },
        });
        await tx.authorisation.createMany({
          data: amounts.map(({ currency, amountMinorUnits: amount }) => ({
            key,
            currency,
            amount,
            personId,
            tripId,
            real,
            at: new Date(nowMs),
          })),
        });
        return "ok";
      });
    },

    async release(key) {
      await prisma.authorisation.deleteMany({ where: { key } });
    },

    pause: (by) => switchBuying({ prisma }, { paused: true, by, atMs: clock() }),
    resume: (by) => switchBuying({ prisma }, { paused: false, by, atMs: clock() }),
    isPaused: async () => (await lastSwitch(prisma))?.paused ?? false,
  };
}

/** It waits its turn, so that nothing is authorised after a pause has returned. */
export function switchBuying(
  { prisma }: Pick<Database, "prisma">,
  { paused, by, atMs }: BuyingSwitch,
): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await takeTurn(tx, "purchases");
    if (((await lastSwitch(tx))?.paused ?? false) === paused) return false;
    await tx.buyingSwitch.create({ data: { paused, by, at: new Date(atMs) } });
    return true;
  });
}

export async function lastSwitch(db: Transaction): Promise<BuyingSwitch | null> {
  const row = await db.buyingSwitch.findFirst({ orderBy: { seq: "desc" } });
  return row && { paused: row.paused, by: row.by, atMs: row.at.getTime() };
}

/** One sum for each currency. */
export async function authorisedSince(
  db: Transaction,
  sinceMs: number,
  only: { real: boolean; key?: { not: string }; personId?: string },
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

/** Money that comes back, as from a cheaper exchange, makes no room for more. */
function spending(amounts: readonly Money[]): Money[] {
  return totals(amounts.filter(({ amountMinorUnits }) => amountMinorUnits > 0));
}

/** Half of a cap's dollars and half of its euros use the whole allowance. */
function shareOf(cap: readonly Money[], amounts: Money[], convert: Convert): number | Gap {
  let share = 0;
  for (const amount of totals(amounts)) {
    const limit = cap.find(({ currency }) => currency === amount.currency) ?? cap[0];
    if (!limit) continue;
    const counted = convert(amount, limit.currency, new Set());
    if (counted instanceof Gap) return counted;
    // Never rounded down to nothing, so that a cap of zero refuses it.
    share += Math.max(1, counted.amountMinorUnits) / limit.amountMinorUnits;
  }
  return share;
}
