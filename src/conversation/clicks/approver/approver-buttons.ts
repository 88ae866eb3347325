// An approver's buttons. The machine decides whether the signed sender may; this words the result.
import { apply } from "../../../engine/apply.js";
import { stillAsOffered } from "../../../engine/shopping/current-policy.js";
import { loadTripViewData } from "../../../delivery/trip-view-data.js";
import { buyablePart } from "../../../engine/shopping/choices.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import type { Money } from "../../../travel/money.js";
import { holdersOf, type Approval } from "../../../trip/approval/approval.js";
import type { ApproverEvent } from "../../../trip/events.js";
import { suggestionsFor } from "../../../trip/approval/suggestions.js";
import type { ApproverAction } from "../../../messages/actions.js";
import { declineForm, shortForm, wordsField } from "../../../messages/forms/reason.js";
import { checkValues } from "../../../messages/forms/values.js";
import type { ClickAnswer } from "../../../delivery/channel.js";
import type { Form } from "../../../messages/view.js";
import { approvalView, verdictLines } from "../../../messages/views/approval.js";
import { offerSummary } from "../../../messages/views/offers.js";
import type { TripViewData } from "../../../messages/view-data.js";
import { ceilingFor } from "./approve-up-to.js";
import { askFor, invalid, refused, repeated, type Click } from "../click.js";

export async function approverClick(
  click: Click,
  stored: StoredTrip,
  action: ApproverAction,
): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const by = member.person.id;
  const find = ({ snapshot }: StoredTrip): Approval | undefined =>
    snapshot.trip.approvals.find(({ id }) => id === action.approval);
  const approval = find(stored);
  if (!approval || !holdersOf(approval).includes(by)) return tooLate(click, stored, approval);

  const event = await eventFor(click, stored, approval, action);
  if ("kind" in event) return event;
  const result = await apply(engine, stored, event, { receipt });
  if (result.kind === "duplicate") return repeated(click);
  const after = find(result.stored);
  if (result.kind === "notNow" || !after) return tooLate(click, result.stored, after);
  const view = approvalView(await loadTripViewData(engine, result.stored), after, by, format);
  // The other forms are cards of their own in Teams, which this answer must not turn into a second request.
  return action.do === "approve" || action.do === "decline"
    ? { kind: "accepted", note: view.summary, view }
    : { kind: "accepted", note: format.replies.done, view: null };
}

async function eventFor(
  click: Click,
  stored: StoredTrip,
  approval: Approval,
  action: ApproverAction,
): Promise<ApproverEvent | ClickAnswer> {
  const { engine, member, format } = click;
  const words = format.waiting;
  const what = action.do;
  const from = { approvalId: approval.id, by: member.person.id };
  const answer = (
    approved: boolean,
    upTo: Money | null,
    comment: string | null,
  ): ApproverEvent => ({
    type: "answer",
    approvalId: approval.id,
    answer: {
      by: from.by,
      platform: member.platform,
      atMs: engine.nowMs(),
      approved,
      upTo,
      comment,
    },
  });
  if (what === "approve") return answer(true, null, null);

  const data = await loadTripViewData(engine, stored);
  if (what === "approveUpTo") {
    const ceiling = await ceilingFor(click, data, approval, action);
    return "kind" in ceiling ? ceiling : answer(true, ceiling, null);
  }
  const offers = what === "suggest" ? await offersOpenTo(click, data, approval) : [];
  const form = formFor(what, data, offers, click);
  if (!form) return refused(words.nothingToOffer);
  // Teams draws the comment box in the card itself, so its Decline is always final.
  if (!click.values && (what !== "decline" || member.platform === "slack"))
    return askFor(click, form);
  const { values, errors } = checkValues(form, click.values ?? {}, format);
  if (Object.keys(errors).length > 0) return invalid(click, errors);
  const seal = (typed: string): Promise<string> =>
    engine.vault.put(typed, { personId: from.by, tripId: stored.id });

  switch (what) {
    case "decline":
      return answer(false, null, values.comment ? await seal(values.comment) : null);
    case "question":
      return { type: "question", ...from, text: await seal(values.question ?? "") };
    case "suggest": {
      const chosen = offers.find(
        ({ entry }) => `${entry.listingId} ${entry.index}` === values.option,
      );
      return chosen
        ? {
            type: "suggest",
            ...from,
            platform: member.platform,
            entry: chosen.entry,
            settles: chosen.settles,
          }
        : refused(words.nothingToOffer);
    }
  }
}

type Suggestion = ReturnType<typeof suggestionsFor>[number];

/** The request keeps its policy, but the traveller could take only what today's allows. */
async function offersOpenTo(
  { engine, member }: Click,
  data: TripViewData,
  approval: Approval,
): Promise<Suggestion[]> {
  const buyable = suggestionsFor(data, approval, member.person.id).filter(({ entry }) =>
    buyablePart(engine, data.trip, data.listing(entry.listingId), entry),
  );
  return stillAsOffered(engine, data.trip, buyable);
}

function formFor(
  what: Exclude<ApproverAction["do"], "approve" | "approveUpTo">,
  data: TripViewData,
  offers: Suggestion[],
  { format }: Click,
): Form | null {
  const words = format.waiting;
  switch (what) {
    case "decline":
      return declineForm(format);
    case "question":
      return shortForm(words.ask, wordsField("question", words.question), format);
    case "suggest": {
      const options = offers.map(({ entry }) => ({
        value: `${entry.listingId} ${entry.index}`,
        label: offerSummary(data.entry(entry).offer, format),
      }));
      return options.length > 0
        ? shortForm(
            words.offer,
            { kind: "choice", name: "option", label: words.option, options },
            format,
          )
        : null;
    }
  }
}

/** Only someone who was asked is told what became of the request. */
async function tooLate(
  { engine, member, format }: Click,
  stored: StoredTrip,
  approval: Approval | undefined,
): Promise<ClickAnswer> {
  const { travellerId, requesterId } = stored.snapshot.trip;
  if (member.person.id === travellerId || member.person.id === requesterId)
    return refused(format.replies.ownTrip);
  if (!approval) return refused(format.approval.closed);
  if (!approval.asked.includes(member.person.id)) return refused(format.replies.notApprover);
  if (!approval.outcome && engine.nowMs() >= approval.deadlineMs) {
    return refused(
      format.approval.outcomes[approval.silence === "accept" ? "accepted_by_silence" : "expired"],
    );
  }
  const lines = verdictLines(await loadTripViewData(engine, stored), approval, format).map(
    ({ line }) => line,
  );
  return refused([format.replies.alreadyDecided, ...lines].join(" "));
}
