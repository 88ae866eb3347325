import { randomUUID } from "node:crypto";
import { sharedSearches } from "../store/spending/shared-searches.js";
import { searchLedger } from "../store/spending/search-ledger.js";
import { metered } from "../suppliers/metered/metered.js";
import type { MeterSettings } from "../suppliers/metered/settings.js";
import type { Suppliers } from "../suppliers/ports.js";
import type { StorageContext } from "../admin/operation.js";
import type { SupplierSettings } from "./settings/suppliers.js";

/** In the settings' order, with shared searches, a budget and limits on calls. It sends nothing. */
export function openMeteredSuppliers(
  settings: SupplierSettings,
  meters: MeterSettings,
  context: StorageContext,
): Suppliers {
  const { database, nowMs, log } = context;
  const suppliers = {
    flights: settings.flights.map(({ open }) => open(context)),
    hotels: settings.hotels.map(({ open }) => open(context)),
  };
  const storage = { searches: sharedSearches(database), ledger: searchLedger(database) };
  return metered(suppliers, meters, { ...storage, nowMs, newId: randomUUID, log });
}
