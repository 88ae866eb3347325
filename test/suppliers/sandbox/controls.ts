import { disrupt } from "../../../src/suppliers/sandbox/disruptions.js";
import type { PartKind } from "../../../src/travel/offers.js";
import type { SupplierOrder } from "../../../src/travel/supply.js";
import type { TestSandbox } from "./setup.js";

/** How the contract suites make the sandbox misbehave. */
export function controls({ fail, waitUntil, orders, ledger }: TestSandbox, kind: PartKind) {
  const writes = [
    `${kind}.book`,
    `${kind}.cancel`,
    "flight.hold",
    "flight.pay",
    "flight.exchange",
    "flight.add",
  ] as const;
  return {
    loseNextReply: () => fail("lost-reply", { on: [...writes] }),
    loseNextRequest: () => fail("lost-request", { on: [...writes] }),
    raiseNextPrice: () => fail("price-rise", { on: [`${kind}.price`] }),
    sellOutNextPriced: () => fail("sold-out", { on: [`${kind}.price`] }),
    failNextSeat: () => fail("seat-fails"),
    waitUntil,
    orders,
    async disrupt({ confirmation }: SupplierOrder) {
      await disrupt(ledger, {
        confirmation,
        kind: kind === "flight" ? "delay" : "cancel",
        minutes: 90,
      });
    },
  };
}
