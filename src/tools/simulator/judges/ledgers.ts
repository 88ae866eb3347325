// Which states of the suppliers' ledgers a message or a row may fairly rest on.
import type { LedgerOrder } from "../../../suppliers/sandbox/ledger.js";
import { MINUTE_MS } from "../../../travel/dates.js";
import { ADMIN } from "../world/company.js";
import { statusMessageOf, type Scenario } from "../world/world.js";
import type { Background } from "./claims.js";
import { SAYS, STANDINGS } from "./phrases.js";
import { textOf } from "./read-message.js";

/** Longer than a worker is ever frozen between reading a thing and saying it. */
export const LAG_MS = 15 * MINUTE_MS;

/**
 * The ledger as it is. Wayleave cannot know what a supplier did by itself until it reads the order,
 * and a trip that is with the admins may be waiting for an answer, so those allow earlier states too.
 */
export function settledLedgers(scenario: Scenario): LedgerOrder[][] {
  const status = statusMessageOf(scenario)?.view;
  return ledgersSince(scenario, status && STANDINGS.inDoubt.test(textOf(status)) ? 0 : Infinity);
}

/** What the admins were told of orders that belong to no booking. */
export function strayAlertsOf({ messages }: Scenario): string {
  return messages
    .flatMap(({ reader, view }) =>
      reader === ADMIN && SAYS.stray.test(view.summary) ? textOf(view) : [],
    )
    .join();
}

export function backgroundOf(scenario: Scenario): Background {
  const { history, disrupted, had } = scenario;
  const paidFor = history.flatMap(({ orders }) =>
    orders.filter((one) => one.status === "confirmed"),
  );
  const status = statusMessageOf(scenario)?.view;
  const unknown = Array.from(
    (status ? textOf(status) : "").matchAll(SAYS.unknownOrder),
    ([, code]) => code,
  );
  return {
    bought: new Set(paidFor.map(({ id }) => id)),
    disrupted,
    strays: [strayAlertsOf(scenario), ...unknown].join(),
    wasRestored: had.has("a restore"),
  };
}

/** As it is, and each state that Wayleave could have known from then on. The newest first. */
export function ledgersSince({ orders, history }: Scenario, fromMs: number): LedgerOrder[][] {
  const states = [{ atMs: 0, orders: [] }, ...history];
  const first = states.findLastIndex(({ atMs }) => atMs <= fromMs);
  return [
    [...orders.values()],
    ...states
      .slice(first)
      .map((state) => state.orders)
      .toReversed(),
  ];
}
