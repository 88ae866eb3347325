// Buttons that are about the person who clicks: their profile, their absence, their own records.
import { newTrip } from "../../engine/apply.js";
import { commit } from "../../engine/commit.js";
import { readingContext } from "../reading-context.js";
import { statusPosts } from "../../engine/jobs-and-posts.js";
import { absenceWrites } from "../../engine/approvals/move-requests.js";
import { toConversation } from "../../messages/outbound.js";
import { reportEvent } from "../../engine/shopping/typed-quotes.js";
import { applyAsTraveller } from "../../engine/shopping/traveller-events.js";
import { sealFor } from "../../engine/shopping/choices.js";
import { platformSchema } from "../../people/account.js";
import { idOf } from "../../messages/views/wishes/preferences.js";
import { lastingWishesOf, saveLastingWishes } from "../../store/people/lasting-wishes.js";
import { stateDetails } from "../../store/people/people.js";
import { preferPlatform } from "../../store/people/preferences.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { PartKind } from "../../travel/offers.js";
import { holdersOf } from "../../trip/approval/approval.js";
import type { PersonalAction, TypedAnswer } from "../../messages/actions.js";
import { awayForm, readAway } from "../../messages/forms/away.js";
import { readDetails } from "../../messages/forms/details.js";
import { readReport, reportForm } from "../../messages/forms/report.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import { profileFormOf } from "../../delivery/view-data/forms.js";
import { accepted, askFor, formTaken, invalid, refused, repeated, type Click } from "./click.js";
import { inviteGuest } from "../guests/invite.js";
import { safetyClick } from "../safety/click.js";
import { chooseTrip } from "./choose-trip.js";
import { namedIn } from "./person-field.js";
import { planClick } from "./trip-form.js";

export async function personalClick(
  click: Click,
  stored: StoredTrip | null,
  action: PersonalAction,
  actsForTraveller: boolean,
): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  switch (action.do) {
    case "plan":
      return planClick(click, stored);
    case "show":
      return stored ? show(click, stored, action.typed) : refused(format.replies.unknownButton);
    case "list": {
      const post = toConversation({ kind: "overview", accountId: member.id, page: action.page });
      await commit(engine, { receipt, posts: [post] });
      return accepted(format.replies.done);
    }
    case "thisTrip":
      return stored && actsForTraveller
        ? chooseTrip(click, stored, action.question)
        : refused(format.replies.notYours);
    case "export": {
      if (!stored) return refused(format.replies.unknownButton);
      const post = toConversation({ kind: "export", accountId: member.id, trip: stored.id });
      await commit(engine, { receipt, posts: [post] });
      return accepted(format.replies.answeringInPrivate);
    }
    case "profile":
      return profile(click, actsForTraveller ? stored : null);
    case "inviteGuest":
      return inviteGuest(click, action);
    case "safety":
      return safetyClick(click, action);
    case "forget":
      return forget(click, action.wish);
    case "away":
      return away(click);
    case "report":
      return action.kind ? report(click, action.kind) : offerReport(click);
    case "return":
      await commit(engine, { ...absenceWrites(engine, member.person.id, null), receipt });
      return accepted(format.replies.remarks.welcome_back);
  }
}

async function show(
  { engine, member, format, receipt }: Click,
  stored: StoredTrip,
  typed: TypedAnswer | undefined,
): Promise<ClickAnswer> {
  const personId = member.person.id;
  const approval = stored.snapshot.trip.approvals.find((one) => holdersOf(one).includes(personId));
  const card = approval && {
    kind: "approval" as const,
    tripId: stored.id,
    approvalId: approval.id,
    personId,
    accountId: member.id,
    typed,
  };
  await commit(engine, {
    receipt,
    posts: card ? [{ lane: `person:${personId}`, post: card }] : statusPosts(stored, member),
    sender: card ? undefined : { id: member.id, tripId: stored.id },
  });
  return accepted(format.replies.done);
}

async function profile(click: Click, stored: StoredTrip | null): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const form = await profileFormOf(engine, member.person, format);
  if (!click.values) return askFor(click, form);
  const result = readDetails(form, click.values, format, engine.nowMs());
  if ("errors" in result) return invalid(click, form, result.errors);
  const { platform } = click.values;
  await commit(engine, {
    receipt,
    posts: stored ? statusPosts(stored) : [],
    also: async (tx) => {
      await stateDetails(tx, engine.cipher, member.person, result.value);
      if (platform)
        await preferPlatform(tx, member.person.id, platformSchema.safeParse(platform).data ?? null);
    },
  });
  return formTaken(click, format.personal.saved);
}

async function forget(
  { engine, member, format, receipt }: Click,
  id: string,
): Promise<ClickAnswer> {
  const { person } = member;
  const left = lastingWishesOf(person, engine.cipher).filter((wish) => idOf(wish) !== id);
  await commit(engine, {
    receipt,
    posts: [toConversation({ kind: "preferences", accountId: member.id, news: "saved" })],
    also: (tx) => saveLastingWishes(tx, engine.cipher, person, left),
  });
  return accepted(format.personal.saved);
}

async function away(click: Click): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const form = awayForm(format, engine.nowMs());
  if (!click.values) return askFor(click, form);
  const named = await namedIn(click, "delegate");
  const facts = { personId: member.person.id, named, nowMs: engine.nowMs() };
  const result = readAway(click.values, facts, format);
  if ("errors" in result) return invalid(click, form, result.errors);
  const posts = [toConversation({ kind: "overview", accountId: member.id })];
  await commit(engine, {
    ...absenceWrites(engine, member.person.id, result.value),
    receipt,
    posts,
  });
  return formTaken(click, format.personal.saved);
}

async function offerReport({ engine, member, format, receipt }: Click): Promise<ClickAnswer> {
  await commit(engine, {
    receipt,
    posts: [toConversation({ kind: "form", form: "report", accountId: member.id, tripId: null })],
  });
  return accepted(format.replies.done);
}

async function report(click: Click, kind: PartKind): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const policy = await engine.policies.current();
  const form = reportForm(kind, policy, format);
  if (!click.values) return askFor(click, form);
  const result = readReport(
    kind,
    policy,
    click.values,
    format,
    readingContext(engine, member, null, engine.nowMs()),
  );
  if ("errors" in result) return invalid(click, form, result.errors);
  const trip = newTrip(engine, member.person, member.id);
  const event = await reportEvent(engine, trip, {
    ...result.value,
    answers: await sealFor(engine, trip, result.value.answers),
  });
  const applied = await applyAsTraveller(engine, trip, event, { receipt, from: member });
  if (applied.kind === "refused") return refused(format.replies.remarks[applied.why]);
  return applied.kind === "duplicate" ? repeated(click) : formTaken(click, format.replies.done);
}
