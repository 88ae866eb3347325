// An admin presses a button of a change. It goes through the handlers, the policy and the machine
// as the traveller's own click would, but in the admin's name.
import { applyClick, type Click } from "../../../conversation/clicks/click.js";
import { travellerClick } from "../../../conversation/clicks/traveller-buttons.js";
import { planClick } from "../../../conversation/clicks/trip-form.js";
import type { Member } from "../../../delivery/accounts.js";
import type { ClickAnswer } from "../../../delivery/channel.js";
import type { Engine } from "../../../engine/engine.js";
import { decode } from "../../../messages/actions.js";
import { buttonsOf } from "../../../messages/fitting.js";
import type { Formatter } from "../../../messages/formatter.js";
import type { Button, Form } from "../../../messages/view.js";
import type { AdminAction } from "../../../store/access/admin-actions.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import { PART_KINDS } from "../../../travel/offers.js";
import type { Wishes } from "../../../travel/proposal.js";
import { wantsApproval } from "../../../trip/approval/protection.js";
import type { Snapshot } from "../../../trip/machine.js";
import { needsYesToCancel } from "../../../trip/request/withdrawing.js";
import { Refusal } from "../../refusal.js";
import { readOtherHours, RIDES, wishesForAnyTime } from "./other-hours.js";
import { ANY_TIME, cancelOnly, changeView, otherHours, wishesWithout } from "./view.js";

/** `values` is null until the button's form has been filled in. */
export type Press = { round: number; action: string; values: Record<string, string> | null };

export type PressResult =
  | { kind: "form"; form: Form }
  /** By field name. */
  | { kind: "invalid"; errors: Record<string, string> }
  | { kind: "done"; deed: AdminAction["action"] | null };

const STALE =
  "The trip has moved on since this page showed it, so that did nothing. Look at it again.";

/** An admin in the console need have no chat account, so the handlers are given one that is stored nowhere. */
async function memberFor(engine: Engine, adminId: string, travellerId: string): Promise<Member> {
  const { homeAirport, usualOrigin } = await engine.people.get(travellerId);
  return {
    id: `console:${adminId}`,
    platform: "email",
    userId: adminId,
    personId: adminId,
    person: { ...(await engine.people.get(adminId)), homeAirport, usualOrigin },
    standing: "member",
    address: {},
    locale: "en",
    // The last zone to reach a day, so that no form refuses what is still today for the traveller.
    // The machine knows each airport's own day.
    timeZone: "Etc/GMT+12",
    reachable: false,
    checkedAt: new Date(engine.nowMs()),
    lastUsedAt: null,
    tripId: null,
    thread: null,
  };
}

/** Only a button that the trip offers at this moment does anything. */
export async function pressForTraveller(
  engine: Engine,
  stored: StoredTrip,
  adminId: string,
  { round, action, values }: Press,
  format: Formatter,
): Promise<PressResult> {
  const view = await changeView(engine, stored, adminId, format);
  const button = view.blocks.flatMap(buttonsOf).find((one) => one.action === action);
  if (!button || round !== view.round) throw new Refusal("not_changed", view.whyNot ?? STALE);
  if (button.form && !values) return { kind: "form", form: button.form };

  const member = await memberFor(engine, adminId, stored.snapshot.trip.travellerId);
  const receipt = { kind: "click", key: engine.newId(), accountId: member.id } as const;
  const click = { engine, member, format, receipt, action, values, picked: {}, byAdmin: { round } };
  const answer = await answerTo(click, stored, button);
  if (answer.kind === "refused") throw new Refusal("not_changed", answer.note);
  if (answer.kind === "invalid") return { kind: "invalid", errors: answer.errors };
  // A form that comes with a view is the next step's, offered after this one was taken.
  if (answer.kind === "form" && !answer.view)
    return { kind: "form", form: { ...answer.form, title: button.label } };
  return { kind: "done", deed: deedOf(stored.snapshot, action) };
}

async function answerTo(click: Click, stored: StoredTrip, { form }: Button): Promise<ClickAnswer> {
  const { snapshot } = stored;
  const known = decode(click.action);
  if (known)
    return known.of === "traveller"
      ? travellerClick(click, stored, known.action)
      : planClick(click, stored);
  const ride = RIDES.find((one) => otherHours(one) === click.action);
  if (ride && form) {
    const read = readOtherHours(snapshot.trip, ride, form, click.values ?? {}, click.format);
    return "errors" in read
      ? { kind: "invalid", note: "", ...read }
      : wish(click, stored, read.value);
  }
  if (click.action === ANY_TIME) return wish(click, stored, wishesForAnyTime(snapshot));
  const kind = PART_KINDS.find((one) => cancelOnly(one) === click.action);
  return wish(click, stored, kind ? wishesWithout(snapshot, kind) : null);
}

async function wish(click: Click, stored: StoredTrip, wishes: Wishes | null): Promise<ClickAnswer> {
  const result =
    wishes &&
    (await applyClick(click, stored, { type: "wish", wishes, source: { via: "button" } }));
  if (result?.kind === "applied") return { kind: "accepted", note: "", view: null };
  const why = result?.kind === "refused" && click.format.replies.remarks[result.why];
  return { kind: "refused", note: why || STALE };
}

/** What the press amounts to, for the list of what admins did. Looking and picking are left out. */
function deedOf(before: Snapshot, action: string): AdminAction["action"] | null {
  const verb = decode(action)?.action.do;
  if (verb === "forgo") return "dropped_a_change";
  if (before.state === "booked") return "began_a_change";
  const isRequest = verb === "reason" && wantsApproval(before.trip);
  if (verb === "confirm" || verb === "takeSuggestion" || isRequest) return "confirmed_a_change";
  if (verb === "details") return "entered_passenger_details";
  const isDropped = verb === "confirmCancel" || (verb === "cancel" && !needsYesToCancel(before));
  return isDropped ? "dropped_a_change" : null;
}
