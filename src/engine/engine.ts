// Everything that runs trips, in groups. `app/` fills it in, and so do tests and the simulator.
import type { DeliveryPorts, Webhooks } from "../delivery/ports.js";
import type { Reader } from "../language/reader.js";
import type { PurchaseLimits } from "../store/spending/purchase-limits.js";

export type Limits = {
  purchaseLimits: PurchaseLimits;
  /** With `members`, someone outside the directory books too, after an admin's yes if it is real. */
  whoMayBook: "directory" | "members";
};

type Readers = {
  reader: Reader;
  /** The built-in reader alone, for text that no model may see. */
  plainReader: Reader;
};

export type Engine = DeliveryPorts & Limits & Readers & Webhooks;
