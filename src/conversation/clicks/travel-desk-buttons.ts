// The buttons on the travel desk's cards. Each result goes on record under the agent's name.
import { apply, note } from "../../engine/apply.js";
import { commit } from "../../engine/commit.js";
import { toConversation } from "../../messages/outbound.js";
import { quotedEvent, recordedEvent } from "../../engine/shopping/typed-quotes.js";
import { loadTripViewData } from "../../delivery/trip-view-data.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { isWithin, minus } from "../../travel/money.js";
import { partIn } from "../../trip/context.js";
import type { DeskEvent } from "../../trip/events.js";
import { AGENCY } from "../../trip/part.js";
import { nextPart } from "../../trip/request/shopping-list.js";
import type { Task } from "../../trip/agency/task.js";
import { limitFor } from "../../trip/agency/spending-limit.js";
import { encode, type AgentAction } from "../../messages/actions.js";
import { amountField, isFarAbove, readAmountField } from "../../messages/forms/amount.js";
import {
  locatorField,
  quoteForm,
  readLocator,
  readOffer,
  wantedBy,
} from "../../messages/forms/quote.js";
import { checkValues } from "../../messages/forms/values.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import type { Field } from "../../messages/view.js";
import { amountWords } from "../../messages/wording/amounts.js";
import { accepted, askFor, invalid, refused, repeated, type Click } from "./click.js";

export async function agentClick(
  click: Click,
  stored: StoredTrip,
  action: AgentAction,
): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const words = format.agency;
  const task = stored.snapshot.trip.tasks.find(
    ({ id, outcome }) => id === action.task && outcome === null,
  );
  if (!task) return refused(words.closed);
  const from = { by: member.person.id, taskId: task.id };

  switch (action.do) {
    case "quote":
      return enterQuote(click, stored, task.id);
    case "record":
      return record(click, stored, task, action);
    case "refuse":
      return report(click, stored, {
        type: "recorded",
        ...from,
        outcome: { kind: "refused", why: task.kind === "cancel" ? "not_cancellable" : "sold_out" },
      });
    case "handled":
      return report(click, stored, { type: "handled", ...from });
    case "passenger":
      await note(engine, stored.id, {
        kind: "decision",
        decision: { step: "disclosed", to: from.by },
      });
      await commit(engine, {
        receipt,
        posts: [toConversation({ kind: "passenger", tripId: stored.id, accountId: member.id })],
      });
      return accepted(words.passengerSent);
  }
}

/** A quote typed in by an agent for a task, or with no task by the traveller. */
export async function enterQuote(
  click: Click,
  stored: StoredTrip,
  taskId: number | null,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  if (nextPart(stored.snapshot.trip) === null) return refused(format.agency.closed);
  const data = await loadTripViewData(engine, stored);
  const what = wantedBy(data);
  const form = quoteForm(what, data.policy.currency, format);
  if (!click.values) return askFor(click, form);
  const checked = checkValues(form, click.values, format);
  const offer = readOffer(
    what,
    { form, ...checked },
    { supplier: AGENCY, nowMs: engine.nowMs() },
    format,
  );
  if (!offer) return invalid(click, checked.errors);
  return report(
    click,
    stored,
    await quotedEvent(engine, stored, offer, member.person.id, taskId),
    format.agency.again,
  );
}

async function record(
  click: Click,
  stored: StoredTrip,
  task: Task,
  action: AgentAction,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const { trip } = stored.snapshot;
  const words = format.agency;
  const cancelling =
    task.kind === "cancel"
      ? trip.orders.find(({ reference }) => reference === trip.call?.order)?.state
      : undefined;
  const buying = task.kind === "order" && task.partId ? partIn(trip, task.partId) : undefined;
  const limit = cancelling?.charged ?? (buying && limitFor(trip, buying.id));
  if (!limit) return refused(words.closed);
  const label = (cancelling ? words.refunded : words.finalPrice)(limit.currency);
  const fields: Field[] = [
    amountField("amount", label, click.values?.amount),
    ...(cancelling ? [] : [locatorField(format, true, click.values?.locator)]),
  ];
  const form = {
    title: words.record,
    intro: cancelling ? undefined : words.limitNote,
    fields,
    submitLabel: words.save,
    closeLabel: format.forms.close,
  };
  if (!click.values) return askFor(click, form);

  const { values, errors } = checkValues(form, click.values, format);
  const amount = readAmountField("amount", { values, errors }, limit.currency, format);
  const locator = readLocator(values, errors, format);
  // Another currency is refused: no exchange rate of ours would match the company's statement.
  const { unlikeBooking, aboveCharge, farFrom, confirm } = amountWords[format.language];
  if (amount && amount.currency !== limit.currency)
    errors.amount = unlikeBooking(amount.currency, limit.currency);
  else if (amount && cancelling && !isWithin(amount, limit))
    errors.amount = aboveCharge(format.money(limit));
  // A price above the limit is recorded as not bought, so it cannot come with a booking's locator.
  else if (amount && locator && !isWithin(amount, limit))
    errors.locator = words.boughtAboveLimit(format.money(limit));
  if (amount && !cancelling && isWithin(amount, limit) && !locator)
    errors.locator ??= format.forms.required(words.locator);
  if (!amount || Object.keys(errors).length > 0) return invalid(click, errors);

  const expected = buying ? (buying.netCost ?? buying.total) : limit;
  const isWild = isFarAbove(amount, expected) || isFarAbove(expected, amount);
  if (isWild && action.asked !== amount.amountMinorUnits)
    return askFor(
      { ...click, action: encode({ ...action, asked: amount.amountMinorUnits }) },
      {
        ...form,
        intro: farFrom(format.money(amount), format.money(expected)),
        submitLabel: confirm,
      },
    );

  const by = member.person.id;
  if (cancelling) {
    const order = {
      ...cancelling,
      status: "cancelled" as const,
      charged: minus(cancelling.charged, amount),
    };
    return report(click, stored, {
      type: "recorded",
      by,
      taskId: task.id,
      outcome: { kind: "done", order },
    });
  }
  return report(
    click,
    stored,
    await recordedEvent(engine, trip, task, by, { locator, paid: amount }),
  );
}

async function report(
  click: Click,
  stored: StoredTrip,
  event: DeskEvent | null,
  ifRefused = click.format.agency.closed,
): Promise<ClickAnswer> {
  const { engine, format, receipt } = click;
  const kind = event ? (await apply(engine, stored, event, { receipt })).kind : "notNow";
  if (kind === "duplicate") return repeated(click);
  if (kind === "notNow") return refused(ifRefused);
  return accepted(
    event?.type === "requoted" ? `${format.agency.outcomes.too_dear}.` : format.replies.done,
  );
}
