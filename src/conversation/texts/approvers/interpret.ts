// Whether a message answers a request that waits for its sender, and which. Words alone never decide:
// the most that comes of them is that request's card, with a button to press.
import {
  mentionsVerdict,
  nameWord,
  namesAmong,
  passesWordOn,
  readApproverMessage,
} from "../../../language/approver.js";
import type { ApproverReading } from "../../../language/approver.js";
import { readPlace } from "../../../language/read.js";
import type { PostOf } from "../../../messages/outbound.js";
import { cityName, placeByCode } from "../../../travel/places/places.js";
import type { Reading, ReadingContext } from "../../../travel/proposal.js";

/** A request that waits for the sender's answer. `places` are the codes of where it goes. */
export type WaitingRequest = {
  tripId: string;
  traveller: { name: string; email: string };
  places: string[];
};

export type Scene = {
  waiting: WaitingRequest[];
  /** The message that they replied to is about this trip, which is somebody else's. */
  repliedTo: string | null;
  shownTripId: string | null;
  /** Their own trip that typed text would go to, and what it has asked them for. */
  own: {
    tripId: string;
    isRepliedTo: boolean;
    awaits: "confirm" | "reason" | "answer" | null;
  } | null;
  /** The message as a traveller's would be read. */
  reading: Reading;
  context: ReadingContext;
};

export type TypedAnswerTo = Pick<ApproverReading, "verb" | "words"> & {
  tripIds: string[];
  /** Why they must choose. Null when the one request's card is to be shown. */
  why: PostOf<"requests">["why"] | null;
};

/** Null when the message is not for a request, and is to be handled as a traveller's. */
export function interpretTypedAnswer(text: string, scene: Scene): TypedAnswerTo | null {
  const { waiting, repliedTo, own, context } = scene;
  const fits = (request: WaitingRequest, word: string): boolean =>
    describes(word, request, context);
  const isName = (word: string): boolean => waiting.some((request) => fits(request, word));
  const answer = answerIn(text, scene, isName);
  if (!answer || !isForRequest(answer, scene)) return null;

  const { verb, words, names } = answer;
  const among = (requests: WaitingRequest[], why: TypedAnswerTo["why"]): TypedAnswerTo => ({
    verb,
    words,
    tripIds: requests.map(({ tripId }) => tripId),
    why,
  });
  const replied = waiting.find(({ tripId }) => tripId === repliedTo);
  const fitAll = waiting.filter((request) => names.every((word) => fits(request, word)));
  const fitAny = waiting.filter((request) => names.some((word) => fits(request, word)));
  const named = fitAll.length > 0 ? fitAll : fitAny;
  if (answer.namesAnother) return among(waiting, "no_such");
  if (replied && named.includes(replied)) return among([replied], null);
  if (replied) return among([replied, ...named], "several");
  if (repliedTo && names.length === 0) return among(waiting, "closed");

  const isTorn = mayBuy(own) || (verb === "decline" && !!own && own.tripId === scene.shownTripId);
  const mayMeanOwn = isTorn && !answer.isExplicit && names.length === 0;
  if (mayMeanOwn && verb !== "question") return among(waiting, "own_trip");
  return among(named, named.length === 1 ? null : "several");
}

function answerIn(
  text: string,
  scene: Scene,
  isName: (word: string) => boolean,
): ApproverReading | null {
  const answer = readApproverMessage(text, isName);
  const vague = { isExplicit: false, names: answer?.names ?? [], namesAnother: false };
  // Whatever could buy their own trip has to be weighed here first.
  if (scene.reading.proposal.kind === "yes" && !answer?.isExplicit)
    return { ...vague, verb: "approve", words: null };
  if (answer) return answer;

  const names = namesAmong(text, isName);
  return isRemark(text, names, scene) ? { ...vague, verb: "unclear", words: text, names } : null;
}

/** Anything else that is said of a request: "too dear", "she should fly economy". */
function isRemark(text: string, names: string[], scene: Scene): boolean {
  const { waiting, repliedTo, shownTripId, own, reading } = scene;
  const { proposal } = reading;
  if (repliedTo) return !ABOUT_WAYLEAVE.includes(proposal.kind);
  if (mentionsVerdict(text) && !ABOUT_THEMSELVES.test(text)) return true;
  if (passesWordOn(text) && isTravellerAmong(names, waiting)) return proposal.kind !== "nudge";
  if (!waiting.some(({ tripId }) => tripId === shownTripId) || ABOUT_THEMSELVES.test(text))
    return false;
  const isOfTraveller = ABOUT_ANOTHER.test(text) || isTravellerAmong(names, waiting);
  if (proposal.kind !== "trip")
    return proposal.kind === "not_understood" ? isOfTraveller || !own?.awaits : false;
  const { origin, destination, date, further = [] } = proposal.wishes;
  if (isOfTraveller) return !asksForTrip(reading);
  return !own && !(origin ?? destination ?? date) && !further.some(({ lasting }) => lasting);
}

/** Giving a reason is also a yes to the terms. */
function mayBuy(own: Scene["own"]): boolean {
  return own?.awaits === "confirm" || own?.awaits === "reason";
}

function isForRequest(answer: ApproverReading, scene: Scene): boolean {
  const { verb, isExplicit, words, names } = answer;
  const { waiting, repliedTo, shownTripId, own, reading } = scene;
  const isOwnInView = !!own && !repliedTo && (own.isRepliedTo || own.tripId === shownTripId);
  const isAsked = isOwnInView && (own.awaits === "answer" || own.awaits === "reason");
  const isNewTrip = asksForTrip(reading);
  if (waiting.length === 0) return isExplicit && verb !== "unclear" && !isAsked && !isNewTrip;
  // "Declined the cheaper flight, as it lands too late" may well be the reason that was asked for.
  if (isExplicit) return !(isAsked && words) && !(verb === "unclear" && isNewTrip && !repliedTo);
  if (ABOUT_WAYLEAVE.includes(reading.proposal.kind) || own?.isRepliedTo) return false;
  if (repliedTo) return true;

  const namesTraveller = isTravellerAmong(names, waiting);
  if (verb === "approve" && (namesTraveller || mayBuy(own))) return true;
  if (isAsked) return false;
  if (verb === "question") return isForTraveller(words ?? "", namesTraveller, scene);
  if (namesTraveller) return !isNewTrip;
  // "No way, too dear" is nothing that a trip of their own could act on, so they are asked which.
  if (verb === "decline" && reading.proposal.kind === "not_understood") return true;
  // "No, a day later" is about the trip of their own that is on show.
  return verb === "approve" || (!isOwnInView && !isNewTrip);
}

/** A question can also be for Wayleave, or be a request of their own. */
function isForTraveller(question: string, namesTraveller: boolean, scene: Scene): boolean {
  const { waiting, shownTripId, own, reading } = scene;
  const asksWhy = WHY.test(question);
  if (namesTraveller) return asksWhy || !asksForTrip(reading);
  const isInView =
    waiting.some(({ tripId }) => tripId === shownTripId) || (!own && shownTripId === null);
  const isSelfContained =
    asksForTrip(reading) || ["policy_question", "status"].includes(reading.proposal.kind);
  return isInView && !ABOUT_THEMSELVES.test(question) && (asksWhy || !isSelfContained);
}

const ABOUT_WAYLEAVE: Reading["proposal"]["kind"][] = [
  "help",
  "thanks",
  "overview",
  "form",
  "profile",
  "away",
  "back",
  "report",
  "receipt",
  "console",
  "own_data",
  "erase_data",
  "language",
  "talk",
];
const ABOUT_THEMSELVES = /(?<!\p{L})(?:i|i['’]?m|my|me|eu|meu|minha|posso)(?!\p{L})/iu;
const ABOUT_ANOTHER = /(?<!\p{L})(?:she|her|he|him|his|el[ae]|del[ae])(?!\p{L})/iu;
const WHY = /(?<!\p{L})(?:why|how come|por ?qu[eê]|pq)(?!\p{L})/iu;

/** A place alone may only say which request is meant. */
function asksForTrip({ proposal }: Reading): boolean {
  if (proposal.kind !== "trip") return false;
  const { origin, destination, date } = proposal.wishes;
  return destination !== undefined && (origin !== undefined || date !== undefined);
}

function isTravellerAmong(names: string[], waiting: WaitingRequest[]): boolean {
  return names.some((word) => waiting.some((request) => isTraveller(word, request)));
}

function isTraveller(word: string, { traveller: { name, email } }: WaitingRequest): boolean {
  const own = [email, ...name.split(/\s+/)].map(nameWord);
  // People leave out the apostrophe: "approve anas trip".
  return word.length > 1 && own.some((one) => word === one || word === `${one}s`);
}

function describes(word: string, request: WaitingRequest, context: ReadingContext): boolean {
  const { tripId, places } = request;
  if (isTraveller(word, request) || [tripId, tripId.slice(3)].map(nameWord).includes(word))
    return true;
  const cities = places.flatMap((code) => [cityName(code, "en"), cityName(code, "pt-BR")]);
  if ([...places, ...cities.join(" ").split(" ")].map(nameWord).includes(word)) return true;
  // "NYC", "Philly"
  const place = readPlace(word, context);
  const airports = place.kind === "known" ? (placeByCode(place.code)?.airports ?? []) : [];
  return places.some((code) => placeByCode(code)?.airports.some((one) => airports.includes(one)));
}
