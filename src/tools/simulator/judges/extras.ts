// Invariants 1, 4, 5 and 6 for seats and bags: each is bought once, at a price that was shown, and
// that the supplier gave. A receipt lists exactly those that the order has.
import type { View } from "../../../messages/view.js";
import type { LedgerOrder } from "../../../suppliers/sandbox/ledger.js";
import type { ExtrasOnSale } from "../../../travel/extras.js";
import type { Consent, Scenario } from "../world/world.js";
import { SAYS } from "./phrases.js";
import { itemsOf, nameAtSupplier, nameOnCard, priceIn } from "./read-message.js";

type Item = ReturnType<typeof itemsOf>[number];

/** Each as "12C at 1500", or "2 at 7000" for bags. */
export function extrasOn({ lines }: Item): string[] {
  return lines.flatMap((line) => {
    const [, seat, bags] = SAYS.extra.exec(line) ?? [];
    return (seat ?? bags) ? [`${seat ?? bags} at ${priceIn(line)}`] : [];
  });
}

export function centsForExtras({ lines }: Item): number {
  return lines.reduce((sum, line) => sum + (SAYS.extra.test(line) ? priceIn(line) : 0), 0);
}

export function extrasOffered({ seatMaps, bags }: ExtrasOnSale): string[] {
  const seats = seatMaps.flatMap(({ rows }) => rows.flat(2));
  return [
    ...seats.flatMap(({ number, sale }) =>
      sale ? `${number} at ${sale.price.amountMinorUnits}` : [],
    ),
    ...bags.flatMap(({ most, price }) =>
      Array.from(
        { length: most },
        (_, nth) => `${nth + 1} at ${(nth + 1) * price.amountMinorUnits}`,
      ),
    ),
  ];
}

function extrasInLedger({ details: { extras = [] } }: LedgerOrder): string[] {
  return extras.map(
    (it) => `${it.kind === "seat" ? it.number : it.count} at ${it.price.amountMinorUnits}`,
  );
}

/** Why this addition to a ticket was not agreed to. Each yes pays for one. */
export function unagreedAddition(
  cents: number,
  earlierAdditions: number,
  consents: Consent[],
): string | undefined {
  const agreed = consents
    .filter(({ by }) => by === "traveller")
    .flatMap(({ view }) =>
      itemsOf(view).filter(({ lines }) => lines.some((line) => SAYS.toAdd.test(line))),
    );
  if (agreed.length <= earlierAdditions)
    return "Seats or bags were added more often than they were confirmed.";
  return agreed.some((item) => cents <= centsForExtras(item))
    ? undefined
    : `Seats or bags were added for ${cents} cents, more than was shown.`;
}

/** A receipt's flight must have the seats and bags that its order had when it cost that much. */
export function falseExtrasOn(receipt: View, { history }: Scenario): string | undefined {
  const orders = history.flatMap((state) => state.orders);
  for (const item of itemsOf(receipt)) {
    const states = orders.filter(
      ({ details, total }) =>
        nameAtSupplier(details.sold) === nameOnCard(item) &&
        total.amountMinorUnits === priceIn(item.title),
    );
    const listed = extrasOn(item).toSorted().join();
    if (
      states.length > 0 &&
      !states.some((order) => extrasInLedger(order).toSorted().join() === listed)
    )
      return `It lists the seats and bags "${listed}", and its order never had just those.`;
  }
  return undefined;
}
