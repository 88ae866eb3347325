// A click, and the answers that a handler can give to it.
import { linesView } from "../../messages/views/replies.js";
import type { Engine } from "../../engine/engine.js";
import { applyAsTraveller, type TravellerResult } from "../../engine/shopping/traveller-events.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { TravellerEvent } from "../../trip/events.js";
import type { Member } from "../../delivery/accounts.js";
import type { Receipt } from "../../store/messages/inbox.js";
import { checkValues, type Errors } from "../../messages/forms/values.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import type { Form } from "../../messages/view.js";
import type { Formatter } from "../../messages/formatter.js";
import type { Sender } from "../../people/account.js";
import type { Denial } from "./permissions.js";

/** A click by a known member. `values` is null until a form has been filled in. */
export type Click = {
  engine: Engine;
  member: Member;
  format: Formatter;
  receipt: Receipt;
  action: string;
  values: Record<string, string> | null;
  /** By field name. */
  picked: Partial<Record<string, Sender>>;
  /** Set when an admin presses it in the console, on a page that showed this round. */
  byAdmin?: { round: number };
};

/** Applies a step of the traveller's, in the name of whoever pressed. */
export function applyClick(
  { engine, member, receipt, byAdmin }: Click,
  stored: StoredTrip,
  event: TravellerEvent,
  { afresh = false } = {},
): Promise<TravellerResult> {
  if (!byAdmin) return applyAsTraveller(engine, stored, event, { receipt, from: member, afresh });
  const by = member.person.id;
  const admin = by === stored.snapshot.trip.travellerId ? undefined : by;
  // The trip form names no round, and must not overwrite what the traveller has asked for meanwhile.
  const step = event.type === "wish" ? { ...event, round: byAdmin.round } : event;
  return applyAsTraveller(engine, stored, { ...step, admin }, { by });
}

export function askFor({ action, format }: Click, form: Form): ClickAnswer {
  return { kind: "form", form, action, note: format.replies.done, view: null };
}

export function invalid(
  { format }: Click,
  form: Form,
  errors: Errors,
): ClickAnswer & { form: Form } {
  return { kind: "invalid", form, errors, note: format.forms.notSaved };
}

/** The form's checked values, or else the answer that opens the form or marks its errors. */
export function filledIn(
  click: Click,
  form: Form,
): { values: Partial<Record<string, string>> } | ClickAnswer {
  if (!click.values) return askFor(click, form);
  const { values, errors } = checkValues(form, click.values, click.format);
  return Object.keys(errors).length > 0 ? invalid(click, form, errors) : { values };
}

export function denied({ format }: Click, why: Denial): ClickAnswer {
  if (why === "notAgent") return refused(format.agency.notAgent);
  if (why === "closed") return refused(format.approval.closed);
  const isOutcome = why === "expired" || why === "accepted_by_silence";
  return refused(isOutcome ? format.approval.outcomes[why] : format.replies[why]);
}

export function refused(note: string): ClickAnswer {
  return { kind: "refused", note };
}

export function accepted(note: string): ClickAnswer {
  return { kind: "accepted", note, view: null };
}

export function repeated({ format }: Click): ClickAnswer {
  return accepted(format.replies.already);
}

/** Replaces a form that was a card of its own with one line, so that what was typed does not stay on show. */
export function formTaken({ format }: Click, note: string): ClickAnswer {
  return { kind: "accepted", note, view: linesView([note], format) };
}
