// Joins the two readings. The model fills gaps. Where the two disagree on a place or a date the
// traveller is asked, and on anything else the built-in reader stands.
import type {
  DateReading,
  PlaceReading,
  Reading,
  ReadingContext,
  Wishes,
} from "../../../travel/proposal.js";
import { topicOf, wishesOfKind, type Wish, type WishTopic } from "../../../travel/wishes.js";
import { Message } from "../../grammar/text/message.js";
import { readWishes } from "../../grammar/wishes.js";
import type { StatedWish } from "./wishes.js";
import { datesIn, unclear } from "../../grammar/dates/calendar.js";
import { MAX_CANDIDATES } from "../../grammar/places/gazetteer.js";
import type { ModelReading } from "./ground.js";
import { wordsOf } from "../quotes.js";
import { codesOf } from "./resolve.js";

const PLACES = ["origin", "destination"] as const;
const DATES = ["date", "returnDate"] as const;
const DETAILS = [
  "window",
  "returnWindow",
  "nights",
  "oneWay",
  "onward",
  "shift",
  "flight",
  "hotel",
  "cabin",
  "budget",
  "purpose",
] as const;

export function mergeReadings(
  byRules: Reading,
  byModel: ModelReading,
  context: ReadingContext,
): Reading {
  const [ours, theirs] = [byRules.proposal, byModel.proposal];
  const lost = ours.kind === "not_understood" || ours.kind === "foreign_language";
  if (theirs.kind !== "trip") {
    return lost && theirs.kind !== "not_understood"
      ? { ...byRules, proposal: theirs, unread: [] }
      : byRules;
  }
  if (!lost && ours.kind !== "trip") return byRules;

  const wishes: Wishes = ours.kind === "trip" ? { ...ours.wishes } : {};
  // A message that was not understood may still have words that look like wishes.
  const noticed =
    ours.kind === "trip" ? wishes : readWishes(new Message(byModel.text, context.locale), context);
  const unknown = wishesOfKind(noticed.further ?? [], "unknown");
  const unread = new Set(byRules.unread.flatMap(foldedWords));
  for (const { words = "" } of unknown) {
    const all = foldedWords(words);
    if (!all.some((word) => unread.has(word))) for (const word of all) unread.add(word);
  }
  const used = new Set<string>();
  /** Whether a wish rests on words that the built-in reader had no other use for. */
  function usesUnread(said: string): boolean {
    const words = foldedWords(said);
    const fresh = lost || words.some((word) => unread.has(word));
    if (fresh) for (const word of words) used.add(word);
    return fresh;
  }
  const takesUnread = (key: keyof Wishes): boolean => usesUnread(byModel.evidence[key] ?? "");

  const placed = new Set(PLACES.flatMap((key) => (wishes[key] ? codesOf(wishes[key]) : [])));
  for (const key of PLACES) {
    const [known, offered, said] = [wishes[key], theirs.wishes[key], byModel.evidence[key] ?? ""];
    if (!offered) continue;
    const fresh = takesUnread(key);
    if (known) wishes[key] = placeOfBoth(known, offered, said);
    else if (fresh) wishes[key] = offered;
    else if (offered.kind === "known" && !placed.has(offered.code)) {
      wishes[key] = { kind: "unclear", why: "ambiguous", said, candidates: [offered.code] };
    }
  }
  const dated = new Set(DATES.flatMap((key) => (wishes[key] ? datesIn(wishes[key]) : [])));
  for (const key of DATES) {
    const [known, offered] = [wishes[key], theirs.wishes[key]];
    if (!offered) continue;
    const fresh = takesUnread(key);
    if (known) wishes[key] = dateOfBoth(known, offered);
    else if (key === "returnDate" && wishes.oneWay === true) continue;
    else if (fresh) wishes[key] = offered;
    else if (offered.kind === "known" && !dated.has(offered.date)) {
      wishes[key] = unclear("vague", [offered.date]);
    }
  }
  for (const key of DETAILS) {
    const fillsGap = wishes[key] === undefined && theirs.wishes[key] !== undefined;
    if (fillsGap && !contradicts(key, theirs.wishes, wishes) && takesUnread(key)) {
      Object.assign(wishes, { [key]: theirs.wishes[key] });
    }
  }
  // Another traveller counts even in words that the built-in reader took for a place or a purpose.
  if (wishes.forWhom === undefined && theirs.wishes.forWhom !== undefined) {
    takesUnread("forWhom");
    // A model gives one name, and does not say whether the writer goes too.
    Object.assign(wishes, { forWhom: theirs.wishes.forWhom, mayBeSeveral: true });
  }
  if (wishes.hotel?.wanted && theirs.wishes.hotel?.wanted && takesUnread("hotel")) {
    wishes.hotel = { ...theirs.wishes.hotel, ...wishes.hotel };
  }

  const added = byModel.stated.filter((each) => !overrides(each, wishes) && usesUnread(each.words));
  if (lost && added.length === 0 && Object.keys(wishes).length === 0) return byRules;
  const isExplained = ({ words = "" }: Wish): boolean =>
    foldedWords(words).every((word) => used.has(word) || !unread.has(word));
  const further = [
    ...(wishes.further ?? []).filter(({ kind }) => kind !== "unknown"),
    ...added.flatMap((each) => ("wish" in each ? each.wish : [])),
    ...unknown.filter((wish) => !isExplained(wish)),
  ];
  const takenBack = added.flatMap((each) => ("takenBack" in each ? each.takenBack : []));
  if (further.length > 0) wishes.further = further;
  else delete wishes.further;
  if (takenBack.length > 0) wishes.takenBack = [...(wishes.takenBack ?? []), ...takenBack];

  return {
    ...byRules,
    proposal: {
      ...(ours.kind === "trip" && ours),
      kind: "trip",
      wishes: withoutNonsense(wishes, byModel, context),
    },
    unread: byRules.unread.filter((words) => !foldedWords(words).every((word) => used.has(word))),
  };
}

/** Whether the built-in reader has already read a wish on this topic, or taken one back. */
function overrides(stated: StatedWish, { further = [], takenBack = [], hotel }: Wishes): boolean {
  const topic = "wish" in stated ? topicOf(stated.wish) : stated.takenBack;
  const folded = (about: string): string => foldedWords(about).join();
  const isSame = ({ kind, about }: WishTopic): boolean =>
    kind === topic.kind && (!about || !topic.about || folded(about) === folded(topic.about));
  const named: WishTopic[] = hotel?.name ? [{ kind: "hotel", about: hotel.name }] : [];
  return [...further.map(topicOf), ...takenBack, ...named].some(isSame);
}

function foldedWords(text: string): string[] {
  return wordsOf(text).map(({ folded }) => folded);
}

/** Whether the model's wish conflicts with another field, as "one way" does with a return date. */
function contradicts(key: keyof Wishes, offered: Wishes, wishes: Wishes): boolean {
  if (key === "oneWay") return offered.oneWay === true && wishes.returnDate !== undefined;
  if (key === "nights" || key === "onward") return wishes.returnDate?.kind === "known";
  if (key === "shift") return wishes.date !== undefined || wishes.returnDate !== undefined;
  if (key === "flight") return wishes.origin !== undefined;
  return false;
}

/** The model can add a choice to a question, but never answer it for the traveller. */
function placeOfBoth(ours: PlaceReading, theirs: PlaceReading, said: string): PlaceReading {
  if (theirs.kind !== "known" || codesOf(ours).includes(theirs.code)) return ours;
  const candidates = [...codesOf(ours).slice(0, MAX_CANDIDATES - 1), theirs.code];
  return ours.kind === "known"
    ? { kind: "unclear", why: "ambiguous", said, candidates }
    : { ...ours, candidates };
}

function dateOfBoth(ours: DateReading, theirs: DateReading): DateReading {
  const [offered] = datesIn(theirs);
  if (offered === undefined || datesIn(ours).includes(offered)) return ours;
  const candidates = [...datesIn(ours).slice(0, MAX_CANDIDATES - 1), offered];
  return { kind: "unclear", why: ours.kind === "known" ? "vague" : ours.why, candidates };
}

/** Merged wishes can be impossible though each reading was sound: a return before the departure. */
function withoutNonsense(
  wishes: Wishes,
  { evidence }: ModelReading,
  context: ReadingContext,
): Wishes {
  const { origin, destination, date, returnDate } = wishes;
  const checked = { ...wishes };
  if (
    origin?.kind === "known" &&
    destination?.kind === "known" &&
    origin.code === destination.code
  ) {
    const said = evidence.destination ?? evidence.origin ?? destination.code;
    checked.destination = { kind: "unclear", why: "same_place", said, candidates: [] };
  }
  const departs = date ? date.kind === "known" && date.date : context.departDate;
  if (departs && returnDate?.kind === "known" && returnDate.date < departs) {
    checked.returnDate = unclear("before_departure");
  }
  return checked;
}
