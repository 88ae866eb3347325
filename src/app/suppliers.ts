import { randomUUID } from "node:crypto";
import { sharedSearches } from "../store/spending/shared-searches.js";
import { searchLedger } from "../store/spending/search-ledger.js";
import { metered } from "../suppliers/metered/metered.js";
import type { MeterSettings } from "../suppliers/metered/settings.js";
import type { Suppliers } from "../suppliers/ports.js";
import type { StorageContext } from "../admin/operation.js";
import type { SupplierSettings } from "./settings/suppliers.js";

/** In the order that the settings list them. Opening a supplier sends it nothing. */
function openSuppliers(settings: SupplierSettings, context: StorageContext): Suppliers {
  return {
    flights: settings.flights.map(({ open }) => open(context)),
    hotels: settings.hotels.map(({ open }) => open(context)),
  };
}

/** As the engine uses them: with shared searches, a search budget and limits on calls. */
export function openMeteredSuppliers(
  settings: SupplierSettings,
  meters: MeterSettings,
  context: StorageContext,
): Suppliers {
  const { database, nowMs, log } = context;
  const storage = { searches: sharedSearches(database), ledger: searchLedger(database) };
  return metered(openSuppliers(settings, context), meters, {
    ...storage,
    nowMs,
    newId: randomUUID,
    log,
  });
}
