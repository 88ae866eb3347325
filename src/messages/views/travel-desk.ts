// The travel desk's cards. They go to a shared channel, so they hold no personal details or reasons.
import { statusLabel } from "./outcome.js";
import { limitFor } from "../../trip/agency/spending-limit.js";
import type { TripViewData } from "../view-data.js";
import type { Details } from "../../travel/passenger.js";
import { partBeforeChange } from "../../trip/request/changes.js";
import { liveOrders } from "../../trip/parts-and-orders.js";

import { SIMPLE_TASKS, type Task } from "../../trip/agency/task.js";
import { FLIGHT, kindOf } from "../../trip/part-id.js";
import { messageKind } from "../kinds/kinds.js";
import type { Block, View } from "../view.js";
import type { Formatter } from "../formatter.js";
import { button, foot, present, row, text } from "./blocks.js";
import { onlookersItem } from "./booking/onlookers.js";
import { bareItem, offerItem } from "./offers.js";
import { datesOf, titleOf, wishesOf } from "./traveller/request.js";
import { townAirports } from "./traveller/towns.js";
import { wishesInPrivate, wishesOnCard, wishesToQuoteFor } from "./wishes/for-the-desk.js";
import { confirmationLabel, partName } from "./part-names.js";
import { creditForDesk } from "./savings/credit.js";
import { creditWords } from "../wording/money/credit.js";

/** `isPrivate` when there is no desk channel, and the card goes to an admin alone. */
export function taskView(
  data: TripViewData,
  task: Task,
  format: Formatter,
  isPrivate = false,
): View {
  const { trip, nameOf } = data;
  const words = format.agency;
  const heading = words.tasks[task.kind](nameOf(trip.travellerId));
  const end = foot(format, { tripId: trip.id, sandbox: data.sandbox });
  if (task.outcome) {
    const outcome = present(words.outcomes[task.outcome], task.by && `(${nameOf(task.by)})`).join(
      " ",
    );
    const when = task.closedAtMs && format.moment(task.closedAtMs);
    return {
      summary: `${heading}: ${outcome}`,
      blocks: [
        { kind: "heading", text: heading },
        text(`${present(outcome, when).join(", ")}.`, "strong"),
        ...subjectBlocks(data, task, format),
        end,
      ],
    };
  }

  const limit = task.kind === "order" && task.partId ? limitFor(trip, task.partId) : undefined;
  const { partId } = task;
  const asked =
    task.kind === "quote" &&
    partId &&
    messageKind(kindOf(partId)).deskFacts?.(trip, partId, format);
  const facts = present(
    ...(asked || []),
    limit && { label: words.limit, value: format.money(limit) },
    task.kind === "talk" && {
      label: words.status,
      value: statusLabel(data, format),
    },
    { label: words.deadline, value: format.moment(task.deadlineMs) },
  );
  const isCancel = task.kind === "cancel";
  const { draft, parts } = SIMPLE_TASKS.includes(task.kind)
    ? (trip.bookingBeforeChange ?? trip)
    : trip;
  const subjects =
    isCancel || task.kind === "ticket"
      ? liveOrders(trip).filter(({ reference }) => !isCancel || reference === trip.call?.order)
      : task.kind === "quote"
        ? (trip.bookingBeforeChange?.parts ?? [])
        : parts;
  // A ticket that was exchanged is not worth what the exchange cost.
  const itemOf = ({ entry }: (typeof subjects)[number]): Block =>
    offerItem(data.entry(entry).offer, format, data.nowMs, task.kind === "order" ? "net" : "total");
  const target = { trip: trip.id, task: task.id };
  const primary = { style: "primary" } as const;
  const reports = task.kind === "order" || isCancel;
  return {
    summary: `${heading}: ${titleOf(draft, format)}`,
    blocks: present<Block>(
      { kind: "heading", text: heading },
      data.sandbox && text(words.trial, "warning"),
      task.late && text(words.overdue, "danger"),
      text(
        present(
          task.partId && partName(trip, task.partId, format),
          // The draft describes what stays booked, so a cancellation shows only the order itself.
          ...(isCancel
            ? []
            : [
                titleOf(draft, format),
                datesOf(draft, format),
                ...wishesOf(data, format),
                ...(task.kind === "request" ? [] : wishesToQuoteFor(data, format)),
              ]),
        ).join(" · "),
      ),
      ...(task.partId === FLIGHT && !isCancel ? townAirports(draft, format) : []).map((line) =>
        text(line),
      ),
      ...wishesOnCard(data, task, isPrivate, format),
      task.partId === FLIGHT &&
        !isCancel &&
        partBeforeChange(trip, FLIGHT) &&
        text(words.isChange, "warning"),
      ...subjects
        .filter(({ entry }) => !task.partId || data.listing(entry.listingId).partId === task.partId)
        .map(itemOf),
      { kind: "facts", facts },
      task.kind === "order" && creditForDesk(trip, format),
      limit && text(words.limitNote, "subtle"),
      ...row(
        task.kind === "quote" && button(words.addQuote, { do: "quote", ...target }, primary),
        reports && button(words.record, { do: "record", ...target }, primary),
        SIMPLE_TASKS.includes(task.kind) &&
          button(words.handled, { do: "handled", ...target }, primary),
        button(words.passenger, { do: "passenger", ...target }),
        reports && button(words.cannot, { do: "refuse", ...target }),
      ),
      end,
    ),
  };
}

/** What a closed task asked for, and its order as it now stands. The rest of the trip is not theirs. */
function subjectBlocks(data: TripViewData, { subject, kind }: Task, format: Formatter): Block[] {
  if (!subject) return [];
  const { items, cancelled } = data.booking;
  const order = [...items, ...cancelled].find(({ reference }) => reference === subject.reference);
  const { offer } = data.entry(subject.entry);
  return [
    text(format.cards.asked, "strong"),
    bareItem(offer, format, kind === "order" ? "net" : "total"),
    ...(order
      ? [text(format.cards.orderNow, "strong"), onlookersItem(order, format, data.nowMs)]
      : []),
  ];
}

/** For one agent, in private. */
export function passengerView(
  data: TripViewData,
  details: Details & { email: string },
  format: Formatter,
): View {
  const { forms, personal } = format;
  const { givenName, familyName, birthDate, gender, phone, passport, loyalty } = details;
  const summary = `${data.nameOf(data.trip.travellerId)} · ${data.trip.id}`;
  const pairs: [string, string | null | undefined][] = [
    [forms.givenName, givenName],
    [forms.familyName, familyName],
    [forms.birthDate, birthDate],
    [forms.gender, gender && forms.genders[gender]],
    [forms.phone, phone],
    ["Email", details.email],
    [
      personal.passportNumber,
      passport && `${passport.number} (${passport.country}, ${passport.expires})`,
    ],
    [personal.cpf, details.cpf],
    [personal.knownTraveler, details.knownTraveler],
    [personal.loyalty, loyalty?.map(({ airline, number }) => `${airline} ${number}`).join(", ")],
    [
      creditWords[format.language].desk.code,
      data.trip.call?.credit && data.trip.credit?.confirmation,
    ],
    [format.wishes.desk.asksFor, wishesInPrivate(data, format)],
    ...liveOrders(data.trip).map((order): [string, string] => [
      confirmationLabel(order, data, format),
      `${order.state.confirmation} (${order.supplier})`,
    ]),
  ];
  const facts = pairs.flatMap(([label, value]) => (value ? [{ label, value }] : []));
  return { summary, blocks: [text(summary, "strong"), { kind: "facts", facts }, foot(format)] };
}
