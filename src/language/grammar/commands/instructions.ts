// Reads a message as the things that it asks to have done. Each clause is taken whole or not at all.
import { languageOf, type Language } from "../../../travel/language.js";
import type { Instruction, Proposal, Reading, ReadingContext } from "../../../travel/proposal.js";
import { clausesOf } from "../text/clauses.js";
import { Message, type Span } from "../text/message.js";
import { containing, exactly, starting } from "../text/patterns.js";
import { languageOfWords } from "../text/vocabulary.js";
import {
  cancellationIn,
  CANCELLING_WORD,
  CONDITION,
  NAMES_PIECE,
  UNCLEAR,
  withheldCancellationIn,
} from "./cancellations.js";
import { mixesWays } from "../rail/ways.js";
import { readWishes } from "../wishes.js";
import { plainIntent } from "./intents.js";
import { receiptIn } from "./receipts.js";
import { readRequest } from "./requests.js";
import { tripNameOf } from "./trip-names.js";
import { withoutTripName } from "./without-trip-name.js";

type Command = Instruction & { language?: Language };
type Said = Command & { words: string };

/** Anything longer is a request with its story, and is read as one. */
const LONGEST_COMMANDS_WORDS = 80;

/** Spares an ordinary request the search for a command in each of its clauses. */
const MAY_COMMAND = containing`${CANCELLING_WORD}|refundable|erase\w*|deleted|forget|rec\w{2}pts?|invoices?|proof|
  trips|bookings|talk|speak|nudge|remind|profile|data|delayed|missed|rescheduled|work|status|policy|
  limit|cap|diem|approves|apag\w+|recibos?|faturas?|comprovantes?|notas?|viagens|falar|dados|perfil|
  perdi|atras\w+|politica|limite|teto`;
const NAMES_A_TRIP = containing`my|our|wl|minha|meu|viagem|reserva|voo|trip|booking|one|the \S+ flight`;
const HAS_ID = containing`wl`;
const TAKES_A_NAME = exactly`status|disrupted|change|repeat|nudge|talk|retry`;
const STANDS_BESIDE_OTHERS = exactly`overview|status|disrupted|nudge|talk|profile|own_data|erase_data`;
const ASKS_OF_POLICY = starting`(?:(?:and|also|e) )?(?:what|whats|who|how much|qual|quem|quanto)`;
const ON_CONDITION = starting`(?:(?:but|only|mas|so) ){0,2}${CONDITION}`;
const ONLY_CHATTER = exactly`(?:(?:ok|okay|no|nao|hi|hey|hello|oi|ola|sorry|actually|please|thanks|thank you|
  obrigad[oa]|por favor|desculpa|and|also|then|e|so|wait|oops|ugh|help|asap|urgent|,) ?)*`;
/** "The meeting was called off" gives a reason, and asks for nothing. */
const STATES = starting`(?:(?:and|so|e) )?(?:because|cause|since|as|the|my|our|it|its|they|theyre|he|she|
  im|ive|ill|can you (?:help|rebook me)|i(?! need| want| would)|we(?! need| want)|plans?|change of|something|sorry|meeting|client|
  porque|pq|pois|a|o|estou|fiquei|houve|nao vou|mudanca|desculpa|reuniao|cliente|what (?:now|do i do)|e agora)`;
/** "Seattle is off, cancel it" says which trip. */
const IS_OFF =
  / (?:is off|fell through|(?:is|was|got) (?:called off|cancell?ed)|caiu|foi cancelad[oa])$/i;
const PORTUGUESE_VERB = containing`cancel(?:a|ar|e|o|amento)|desist\w+|desmar\w+|recibos?|faturas?|
  comprovantes?|notas?|nao|tir(?:a|e|ar)|remov(?:a|er)|carro|trem|trens|voos?|quarto|hoteis`;

const STALLS = starting`wait|hold on|hang on|one sec\w*|hm+|umm+|uh+|let me|not sure|
  pera\w*|espera|calma|deixa eu|nao sei`;
const HOLDS_BACK = containing`(?:dont|do not|nao) (?:send|book|buy|submit|ask|(?:envi|mand|compr|reserv)[ae])|
  not yet|ainda nao|instead|(?:ill|i will) take|vou de|pera\w*`;

export function readInstructions(text: string, context: ReadingContext): Reading {
  const message = new Message(text, context.locale);
  const { words } = message;
  const reading = instructionsIn(message, text, context);
  const hesitates = words.endsWith("?") || STALLS.test(words) || HOLDS_BACK.test(words);
  // An id is read as if it were "my trip", which the writer did not say and which tells no language.
  const told = HAS_ID.test(words) ? (message.language ?? verbsLanguage(words)) : reading.language;
  const language = told ?? ownLanguageIn(message, context);
  const { trip, ...rest } = reading;
  return { ...rest, ...(trip && { trip }), language, ...(hesitates && { hesitates }) };
}

/** "Boston to Denver 3/10" has one English word, which is enough for somebody whose own language it is. */
function ownLanguageIn({ tokens }: Message, { locale }: ReadingContext): Language | null {
  const { likely } = languageOfWords(tokens.map(({ word }) => word));
  return likely === "en" && languageOf(locale) === "en" ? "en" : null;
}

function instructionsIn(message: Message, text: string, context: ReadingContext): Reading {
  if (message.tokens.length > LONGEST_COMMANDS_WORDS) return readRequest(message, text, context);
  if (!MAY_COMMAND.test(message.words)) return readOne(text, context, message);
  const takenBack = takingBackIn(message, text, context);
  if (takenBack) return takenBack;
  const cancellation = cancellationIn(text, context);
  if (cancellation) return readingOf(inItsLanguage(cancellation, message));
  const pieces = piecesOf(message);
  const several = pieces.length > 1 && readSeveral(pieces, text, context);
  return several || readOne(text, context, message);
}

/** "Cancel the bag" takes back a wish, and cancels no trip. */
function takingBackIn({ words }: Message, text: string, context: ReadingContext): Reading | null {
  if (!/\bcancel/.test(words)) return null;
  const message = new Message(text, context.locale);
  const { takenBack, ...more } = readWishes(message, context);
  const isAll = Object.keys(more).length === 0 && message.unread().length === 0;
  // "Cancel the nonstop" may well mean the flight.
  const isExtra = takenBack?.every(({ kind }) =>
    /^(?:bags|seat|amenity|request|unsupported)$/.test(kind),
  );
  if (!isAll || !isExtra || NAMES_PIECE.test(words) || /\b(?:and|e|trip|viagem)\b/.test(words))
    return null;
  return {
    proposal: { kind: "trip", wishes: { takenBack } },
    unread: [],
    language: message.language,
  };
}

function readingOf({ language, ...instruction }: Command): Reading {
  return { ...instruction, unread: [], language: language ?? null };
}

function inItsLanguage(instruction: Instruction, { language, words }: Message): Command {
  return { ...instruction, language: language ?? verbsLanguage(words) ?? "en" };
}

function verbsLanguage(words: string): Language | null {
  return PORTUGUESE_VERB.test(words) ? "pt-BR" : null;
}

/** Words that ask for one thing. */
function readOne(
  text: string,
  context: ReadingContext,
  message = new Message(text, context.locale),
): Reading {
  const command = commandIn(message, text, context);
  if (command && command.proposal.kind !== "withheld") return readingOf(command);
  const request = readRequest(message, text, context);
  // "A fare to Denver on Friday that I can cancel if need be" is a request.
  if (!command)
    return mixesWays(message.words, request.proposal, context)
      ? { proposal: { kind: "mixed_ways" }, unread: [], language: request.language }
      : request;
  const isCancelling = command.proposal.kind === "withheld" && command.proposal.why === "condition";
  return isJourney(request.proposal) && !(isCancelling && command.trip)
    ? request
    : readingOf(command);
}

function commandIn(message: Message, text: string, context: ReadingContext): Command | null {
  const plain = plainIntent(message, context);
  if (plain && plain.proposal.kind !== "disrupted") return plain;
  const named = NAMES_A_TRIP.test(message.words) ? namedIntent(text, context) : null;
  if (named ?? plain) return named ?? plain;
  if (!MAY_COMMAND.test(message.words)) return null;
  const instruction =
    cancellationIn(text, context) ??
    receiptIn(text, context) ??
    withheldCancellationIn(text, context);
  return instruction && inItsLanguage(instruction, message);
}

function namedIntent(text: string, context: ReadingContext): Command | null {
  for (const use of ["change", "object"] as const) {
    const { text: rest, trip } = withoutTripName(text, context, use);
    const unnamed = trip && new Message(rest, context.locale);
    const intent = unnamed && plainIntent(unnamed, context);
    if (!intent || !TAKES_A_NAME.test(intent.proposal.kind)) continue;
    // In "change my trip to Friday" and "my trip to Boston on Friday", the last words are the request.
    const isRequest = intent.proposal.kind === "change" || /^(?:my|minha) \S+$/.test(unnamed.words);
    if (use === "change" || !isRequest) return { ...intent, trip };
  }
  return null;
}

function isJourney(proposal: Proposal): boolean {
  if (proposal.kind !== "trip") return false;
  const { origin, destination, date } = proposal.wishes;
  return destination !== undefined && (origin ?? date) !== undefined;
}

/** Its clauses, cut again at each "and", since a second verb may follow one. */
function piecesOf(message: Message): string[] {
  const spans = clausesOf(message).flatMap(({ from, to }): Span[] => {
    const cuts = [from];
    for (let at = from + 1; at < to; at++) if (/^(?:and|e)$/.test(message.at(at))) cuts.push(at);
    return cuts.map((start, nth) => ({ from: start, to: cuts[nth + 1] ?? to }));
  });
  return spans.map((span) => message.said(span));
}

function commandAmongOthers(words: string, context: ReadingContext): Said | null {
  const message = new Message(words, context.locale);
  if (!MAY_COMMAND.test(message.words)) return null;
  const command = commandIn(message, words, context);
  const kind = command?.proposal.kind ?? "";
  if (command && (/^(?:cancel|receipt|withheld)$/.test(kind) || STANDS_BESIDE_OTHERS.test(kind)))
    return { ...command, words };
  const question = ASKS_OF_POLICY.test(message.words) && readRequest(message, words, context);
  return question && question.proposal.kind === "policy_question"
    ? { proposal: question.proposal, words }
    : null;
}

/** "Cancel my Denver trip and my Miami trip" has one verb for both, as has "receipts for" two ids. */
function withSameVerb(
  piece: string,
  before: Said | null | undefined,
  context: ReadingContext,
): Instruction | null {
  if (!/^(?:and|e) /i.test(piece)) return null;
  const verb = before?.proposal.kind;
  if (verb === "cancel") return cancellationIn(piece.replace(/^\S+/, verb), context);
  const isReceipt = verb === "receipt" && /^\S+ wl$/.test(new Message(piece, context.locale).words);
  return isReceipt ? receiptIn(piece.replace(/^\S+/, verb), context) : null;
}

/** Null if the message is better read whole. */
function readSeveral(pieces: string[], text: string, context: ReadingContext): Reading | null {
  const wordsOf = (piece: string): string => new Message(piece, context.locale).words;
  const found: (Said | null)[] = [];
  for (const piece of pieces) {
    const more = withSameVerb(piece, found.at(-1), context);
    found.push(more?.trip ? { ...more, words: piece } : commandAmongOthers(piece, context));
  }
  let commands = found.filter((command) => command !== null);
  let left = pieces.filter((piece, at) => !found[at] && !ONLY_CHATTER.test(wordsOf(piece)));
  if (commands.length === 0) return null;

  if (left.some((piece) => ON_CONDITION.test(wordsOf(piece))) && commands.some(isCancellation)) {
    const proposal = { kind: "withheld", verb: "cancel", why: "condition" } as const;
    commands = commands.map((one) => (isCancellation(one) ? { ...one, proposal } : one));
    left = left.filter((piece) => !ON_CONDITION.test(wordsOf(piece)));
  }
  // In "cancel my trip but keep the hotel", neither clause stands without the other.
  const kept = commands.filter(({ proposal, trip }) => proposal.kind === "withheld" && !trip);
  if (kept.length > 0 && commands.some(isCancellation)) {
    const keepsPart = kept.some((one) => NAMES_PIECE.test(wordsOf(one.words)));
    commands = commands
      .filter((one) => !kept.includes(one))
      .map((one) =>
        isCancellation(one) && (keepsPart || !one.trip) ? { ...one, proposal: UNCLEAR } : one,
      );
  }
  const words = left.join(", ").replace(/, (and|e) /gi, " $1 ");
  const rest = left.length > 0 ? readOne(words, context) : null;
  const isStatement = left.every((piece) => STATES.test(wordsOf(piece)));

  if (rest?.proposal.kind === "trip") {
    const { wishes, verb } = rest.proposal;
    // "Skip the hotel" and "can I cancel for free?" are among a request's wishes.
    const isWish = ({ proposal, trip }: Said): boolean =>
      proposal.kind === "cancel"
        ? proposal.part !== undefined && !trip
        : proposal.kind === "withheld"
          ? proposal.why === "question" && isJourney(rest.proposal)
          : proposal.kind === "policy_question" && !isJourney(rest.proposal);
    if (commands.some(isWish)) {
      const isChange = /^(?:change|move|add)$/.test(verb ?? "") && commands.some(isCancellation);
      const whole = isChange ? readOne(text, context) : null;
      return whole?.proposal.kind === "cancel" && whole.proposal.part === "unclear"
        ? readingOf({
            proposal: { kind: "cancel", part: "beside_change" },
            language: whole.language ?? undefined,
          })
        : null;
    }
    // In "cancel the Paris hotel and add one in Versailles", nobody asks to fly there.
    const dropsPart = commands.some(({ proposal }) => proposal.kind === "cancel" && proposal.part);
    if (verb === "add" && dropsPart && !rest.trip)
      return { ...rest, proposal: { kind: "cancel", part: "beside_change" }, unread: [] };
    const { origin, destination, further = [], ...more } = wishes;
    const asksForSomething =
      Object.keys(more).length > 0 || further.some(({ kind }) => kind !== "unknown");
    const keepsPart = commands.some(isCancellation) && NAMES_PIECE.test(wordsOf(words));
    if (isJourney(rest.proposal) || verb || (asksForSomething && !isStatement && !keepsPart)) {
      const others = commands
        .filter(({ proposal }) => proposal.kind !== "withheld" || proposal.why !== "negated")
        .map(({ language: _language, ...other }) =>
          other.proposal.kind === "policy_question"
            ? { ...other, proposal: { place: destination, ...other.proposal } }
            : other,
        );
      // Beside a cancellation, a whole request replaces that trip and does not change it.
      const isNew = isJourney(rest.proposal) && !rest.trip && commands.some(isCancellation);
      const proposal = isNew ? ({ ...rest.proposal, verb: "new" } as const) : rest.proposal;
      return {
        ...rest,
        proposal,
        words,
        others,
        language: new Message(text, context.locale).language,
      };
    }
  }

  const isUnread = rest?.proposal.kind === "trip" || rest?.proposal.kind === "not_understood";
  if (rest && isUnread && commands.some(isCancellation)) {
    // The rest may say what to keep, or which trip: "cancel my trip, the Denver one".
    const keepsPart = NAMES_PIECE.test(wordsOf(words));
    const trip = tripNameOf(words.replace(IS_OFF, ""), context);
    const isName =
      trip?.terms.every(({ places }) => places.length > 0) && !/^(?:and|e) /i.test(words);
    if (keepsPart || (isName && !commands.some((one) => one.trip))) {
      const change = keepsPart ? { proposal: UNCLEAR } : { trip };
      return inOrder(commands.map((one) => (isCancellation(one) ? { ...one, ...change } : one)));
    }
  }
  if (!rest || (isUnread && isStatement)) return inOrder(commands);
  const last: Said = isUnread
    ? { proposal: { kind: "not_understood" }, words }
    : { proposal: rest.proposal, trip: rest.trip, words };
  const isPleasantry = last.proposal.kind === "thanks" || last.proposal.kind === "help";
  const isFirst = pieces[0] === left[0] && !isUnread;
  return inOrder(isPleasantry ? commands : isFirst ? [last, ...commands] : [...commands, last]);
}

function isCancellation({ proposal }: Instruction): boolean {
  return proposal.kind === "cancel";
}

function inOrder([first, ...later]: Said[]): Reading | null {
  if (!first) return null;
  const { words, ...main } = first;
  const others = later.map(({ language: _language, ...other }) => other);
  return { ...readingOf(main), ...(others.length > 0 && { words, others }) };
}
