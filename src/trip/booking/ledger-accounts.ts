// Which account of the company's general ledger a transaction is posted to.
import type { PartKind } from "../../travel/offers.js";
import type { TransactionType } from "./transactions.js";

/** Empty if the company has mapped none. */
export type LedgerAccounts = Partial<
  Record<`${PartKind}.${TransactionType}` | TransactionType | PartKind | "default", string>
>;

export function ledgerAccountFor(
  accounts: LedgerAccounts,
  { kind, type }: { kind: PartKind; type: TransactionType },
): string | null {
  return (
    accounts[`${kind}.${type}`] ?? accounts[type] ?? accounts[kind] ?? accounts.default ?? null
  );
}
