import type { Transaction } from "../db/database.js";

const LOCKS = { searches: 87_650_001, purchases: 87_650_002 };

/** A cap is a sum over many rows, so replicas take turns, each until its transaction ends. */
export async function takeTurn(tx: Transaction, spending: keyof typeof LOCKS): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS[spending]}::int)`;
}
