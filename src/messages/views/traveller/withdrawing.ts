// The question that comes before a waiting request is cancelled, and the way round a ticket that cannot be changed.
import { newParts, orderOf } from "../../../trip/parts-and-orders.js";
import { FLIGHT } from "../../../trip/part-id.js";
import { isManual } from "../../../trip/part.js";
import { changedSlices, partBeforeChange } from "../../../trip/request/changes.js";
import { isCheapToCancel, ticketToRebook } from "../../../trip/request/rebooking.js";
import { nextPart } from "../../../trip/request/shopping-list.js";
import { isAskingToCancel } from "../../../trip/request/withdrawing.js";
import { basicFaresAmong } from "../../../trip/wishes/facts.js";
import { decode } from "../../actions.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Block, Button, LinkButton } from "../../view.js";
import { withdrawingWords } from "../../wording/approving/withdrawing.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { cancellationTerms } from "../cancellation-terms.js";
import { datesOf, titleOf } from "./request.js";

/** No other Confirm or Cancel is left beside the one that cancels. */
function isRival(one: Button | LinkButton): boolean {
  const verb = "action" in one ? decode(one.action)?.action.do : undefined;
  return verb === "cancel" || verb === "confirm" || verb === "reason";
}

export function withCancelQuestion(body: Body, data: TripViewData, format: Formatter): Body {
  if (!isAskingToCancel(data)) return body;
  const { trip } = data;
  const words = withdrawingWords[format.language];
  const isChange = trip.bookingBeforeChange !== null;
  const name = present(titleOf(trip.draft, format), datesOf(trip.draft, format)).join(", ");
  const lead = (isChange ? words.change : words.request)(name);
  const statuses = newParts(trip).map((part) => orderOf(trip, part)?.state.status);
  const isBought = statuses.includes("confirmed") || statuses.includes("reserved");
  const now = { trip: trip.id, round: trip.round };
  const confirm = isChange ? words.confirmChange : words.confirmRequest;
  return {
    lead,
    blocks: [
      ...body.blocks.flatMap((block) =>
        block.kind === "buttons" ? row(...block.buttons.filter((one) => !isRival(one))) : [block],
      ),
      { kind: "divider" },
      text(
        present(lead, statuses.includes("held") && words.releases, isBought && words.undoes).join(
          " ",
        ),
        "warning",
      ),
      ...row(
        button(confirm, { do: "confirmCancel", ...now }, { style: "danger" }),
        button(words.keep, { do: "keepRequest", ...now }),
      ),
    ],
  };
}

/** Why a change of flights has gone to the travel desk, and the offer to rebook if that is free or cheap. */
export function unchangeableBlocks(data: TripViewData, format: Formatter): Block[] {
  const { trip, nowMs } = data;
  const ticket = orderOf(trip, partBeforeChange(trip, FLIGHT));
  if (!ticket || isManual(ticket) || nextPart(trip) !== FLIGHT || trip.bookingBeforeChange?.rebooks)
    return [];
  const words = withdrawingWords[format.language];
  const { offer } = data.entry(ticket.entry);
  const isBasic = basicFaresAmong([offer], data.policy).length > 0 && !trip.disruption;
  const why = text(words.why[changedSlices(trip) === "all" ? "shape" : isBasic ? "basic" : "none"]);
  if (!ticketToRebook(trip) || !isCheapToCancel(ticket, offer.refund, nowMs)) return [why];
  // Once a seat or a bag has been added, the order's entry is that addition and not the ticket.
  const { bought = offer } =
    data.booking.items.find((it) => it.reference === ticket.reference) ?? {};
  return [
    why,
    text(words.offer(cancellationTerms(bought, format, nowMs, ticket.state))),
    ...row(
      button(
        words.rebook,
        { do: "rebook", trip: trip.id, round: trip.round },
        { style: "primary" },
      ),
    ),
  ];
}
