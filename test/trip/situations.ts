// Trips that are stopped halfway. `version-1.json` has what version 1 of the machine stored for each.
import {
  answerFrom,
  booked,
  buying,
  choosing,
  day,
  fare,
  ONE_WAY,
  room,
  TestTrip,
  usd,
  waitingFor,
} from "./given.js";

const withHotel = () => new TestTrip().wishes({ ...ONE_WAY, hotel: { wanted: true, nights: 2 } });
const EXCHANGE = fare("450", "economy", { exchange: { orderId: "order", netCost: usd("50") } });

export const SITUATIONS: Record<string, () => TestTrip> = {
  "searching for a hotel": () => withHotel().chooses(fare("400")),
  "finding approvers": () => choosing().chooses(fare("900")).givesReason(),
  "holding a fare": () =>
    choosing()
      .chooses(fare("900", "economy", { holdable: true }))
      .givesReason()
      .isPriced()
      .isRouted({ personIds: ["max"] }),
  "declined by a substitute": () =>
    waitingFor("max")
      .does({
        type: "detour",
        approvalId: 1,
        detours: [{ from: "max", to: ["noor"], why: "reorganised", slot: 0 }],
      })
      .does(answerFrom("noor", false)),
  "buying a room after the ticket": () =>
    withHotel().chooses(fare("400"), room("H1", "300")).clicks("confirm").isPriced().succeeds(),
  "sold out": () => buying().isRefused("sold_out"),
  "exchanging a ticket": () =>
    booked()
      .wishes({ date: day("2027-03-11") })
      .chooses(EXCHANGE)
      .clicks("confirm")
      .isPriced(),
  "cancelling a ticket": () => booked().clicks("cancel").isQuotedRefunds().clicks("confirm"),
  "left as it was": () => booked().clicks("cancel").clicks("back"),
  "with the travel desk": () => choosing().clicks("askDesk"),
  "unchecked after a restore": () => choosing().does({ type: "restoreUnchecked", purchases: 0 }),
};
