// Judges how a trip ended from the supplier's ledger and what people were told, whoever ran it.
import type { View } from "../../../messages/view.js";
import { ceilingFor, liveOrdersOf, untruthIn, type Judge } from "./judge.js";
import { itemsOf, nameAtSupplier, nameOnCard, textOf } from "./reading.js";
import type { Invariant, Scenario, World } from "../world/world.js";

export type Ending = "booked" | "notBooked" | "handedOver";

export type LastWords = {
  ending: Ending;
  toTraveller: View | undefined;
  /** What whoever took the trip over was told. */
  toAdmin: View[];
  /** Its orders are on a card that asks a person to deal with them. */
  isDeskTask?: boolean;
};

export function judgeEnding(
  world: World,
  judge: Judge,
  scenario: Scenario,
  { ending, toTraveller, toAdmin, isDeskTask = false }: LastWords,
): void {
  const breach = (invariant: Invariant, what: string): void =>
    world.breach(invariant, what, scenario);
  const untruth = toTraveller
    ? untruthIn(toTraveller, scenario, world.nowMs())
    : "The traveller was never told how the trip ended.";
  if (untruth) breach(5, untruth);

  const live = liveOrdersOf(scenario, world.nowMs());
  const told = JSON.stringify([toTraveller, ending === "handedOver" && toAdmin]);
  for (const { id, confirmation, reference } of live) {
    if (ending === "notBooked")
      breach(2, `${confirmation} is live, and belongs to a trip that is over.`);
    else if (!isDeskTask && !told.includes(confirmation) && !told.includes(reference))
      breach(2, `${confirmation} is live, and nobody has been told of it.`);
    if (ending === "booked" && !isCovered(judge, scenario, id))
      breach(3, `${confirmation} is out of policy, and kept without an approval that covers it.`);
  }
  if (ending === "booked" && new Set(live.map(({ kind }) => kind)).size < live.length)
    breach(1, "A booked trip has two live orders for one part.");
}

function isCovered(judge: Judge, scenario: Scenario, orderId: string): boolean {
  const exception = judge.exceptions.get(orderId);
  if (!exception) return true;
  const { offer, cents } = exception;
  const consents = judge.consentsIn(scenario);
  // To offer an option is to approve it.
  const approvals = consents.filter(
    ({ by, view }) => by === "approver" || /offers this instead/.test(textOf(view)),
  );
  const byProvision = consents
    .flatMap(({ view }) => itemsOf(view))
    .some(
      (item) =>
        nameOnCard(item) === nameAtSupplier(offer) &&
        item.badges?.some(
          (badge) =>
            (/emergency/.test(badge) && scenario.disrupted.size > 0) ||
            (/earlier approval/.test(badge) && approvals.length > 0),
        ),
    );
  return byProvision || cents <= ceilingFor(approvals, offer);
}
