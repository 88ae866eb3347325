// What an approver can do short of answering: ask the traveller a question, or offer another option.
import type { ClickAnswer } from "../../../delivery/channel.js";
import { loadTripViewData } from "../../../delivery/view-data/trip.js";
import { buyablePart } from "../../../engine/shopping/choices.js";
import { stillAsOffered } from "../../../engine/shopping/current-policy.js";
import { shortForm, wordsField } from "../../../messages/forms/reason.js";
import { offerSummary } from "../../../messages/views/offers.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import { currentApproval } from "../../../trip/approval/approving.js";
import { suggestionsFor } from "../../../trip/approval/suggestions.js";
import { labelOf } from "../../../trip/kinds/kinds.js";
import { filledIn, refused, repeated, type Click } from "../click.js";
import { applyAsApprover } from "./apply-as-approver.js";

/** `typed` is the digest of a question that they have typed already. */
export async function askQuestion(
  click: Click,
  stored: StoredTrip,
  typed: string | undefined,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const by = member.person.id;
  const { id: approvalId, talk } = currentApproval(stored.snapshot.trip);
  const ask = (text: string): Promise<ClickAnswer> =>
    applyAsApprover(click, stored, { type: "question", approvalId, by, text });
  if (typed) return talk.some(({ text }) => text === typed) ? repeated(click) : ask(typed);

  const words = format.waiting;
  const form = filledIn(
    click,
    shortForm(words.ask, wordsField("question", words.question), format),
  );
  if ("kind" in form) return form;
  const owner = { personId: by, tripId: stored.id };
  return ask(await engine.vault.put(form.values.question ?? "", owner));
}

export async function suggestOption(click: Click, stored: StoredTrip): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const words = format.waiting;
  const { trip } = stored.snapshot;
  const approval = currentApproval(trip);
  const data = await loadTripViewData(engine, stored);
  const buyable = suggestionsFor(data, approval, member.person.id).filter(({ entry }) =>
    buyablePart(engine, trip, data.listing(entry.listingId), entry),
  );
  const suggestions = await stillAsOffered(engine, trip, buyable);
  if (suggestions.length === 0) return refused(words.nothingToOffer);

  const options = suggestions.map(({ entry }) => ({
    value: `${entry.listingId} ${entry.index}`,
    label: offerSummary(data.entry(entry).offer, format),
  }));
  const field = { kind: "choice", name: "option", label: words.option, options } as const;
  const form = filledIn(click, shortForm(words.offer, field, format));
  if ("kind" in form) return form;
  const chosen = suggestions[options.findIndex(({ value }) => value === form.values.option)];
  if (!chosen) return refused(words.nothingToOffer);
  const from = { approvalId: approval.id, by: member.person.id, platform: member.platform };
  const { offer } = data.entry(chosen.entry);
  const option = { kind: offer.kind, label: labelOf(offer), total: offer.total };
  return applyAsApprover(click, stored, { type: "suggest", ...from, ...chosen, option });
}
