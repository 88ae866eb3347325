import type { Log } from "../../travel/log.js";
import type { Gate } from "./gate.js";
import type { SearchBudgets, SupplierLimits } from "./settings.js";
import type { Share } from "./sharing.js";
import type { SearchLedger, SharedSearches } from "./storage.js";

export type MeterPorts = {
  searches: SharedSearches;
  ledger: SearchLedger;
  nowMs: () => number;
  newId: () => string;
  log: Log;
};

/** Everything that stands between Wayleave and one supplier. */
export type Meter = MeterPorts & {
  supplier: string;
  real: boolean;
  oneOrderASearch: boolean;
  limits: SupplierLimits;
  budgets: SearchBudgets;
  shareForMs: number;
  gate: Gate;
  share: Share;
};
