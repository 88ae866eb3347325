// The switch that pauses all buying, and what has been spent.
import { z } from "zod";
import { authorisedSince, lastSwitch, switchBuying } from "../store/spending/purchase-limits.js";
import { searchSpend } from "../store/spending/search-ledger.js";
import { DAY_MS, HOUR_MS } from "../travel/dates.js";
import type { Money } from "../travel/money.js";
import { operation, type StorageContext } from "./operation.js";

/** `trialPurchases` were made in the sandbox or a test mode. */
export type Spent = { purchases: Money[]; trialPurchases: Money[]; searchMicroUsd: number };

export type BuyingStatus = {
  paused: boolean;
  /** Who last paused or resumed it, and when, in ISO 8601. Null if nobody has. */
  by: string | null;
  since: string | null;
  lastHour: Spent;
  lastDay: Spent;
};

export async function buyingStatus({
  database: { prisma },
  nowMs,
}: StorageContext): Promise<BuyingStatus> {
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

export const setBuying = operation(
  z.object({ paused: z.boolean(), by: z.string().min(1) }),
  async (context, { paused, by }) => {
    await switchBuying(context.database, { paused, by, atMs: context.nowMs() });
    return buyingStatus(context);
  },
);
