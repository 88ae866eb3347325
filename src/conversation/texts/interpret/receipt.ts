// Whether a message asks for a receipt, and for which trip.
import { monthNamed } from "../../../spreadsheet/written-dates.js";
import type { PaidTrip } from "../../../store/transactions/receipts.js";
import type { LocalDate } from "../../../travel/dates.js";
import { cityName, placeByCode } from "../../../travel/places/places.js";
import { fold } from "../../../travel/text.js";
import type { Command } from "./commands.js";

export type ReceiptRequest = {
  /** The words that may say which trip. */
  about: string[];
  isPlural: boolean;
  wantsLatest: boolean;
  /** False if words before "receipt" could make it a remark, as in "Sydney asked about the invoice". */
  isPlain: boolean;
  /** Set when it is clearly in Portuguese. Brazilians use the English words too. */
  language: "pt-BR" | null;
};

const MAX_CHARS = 200;
const MOST_LISTED = 8;

const RECEIPT =
  /\b(?:rec(?:ei|ie|i)pt|invoice|recibo|fatura|comprovante)(s)?\b|\bnotas? fisca(?:l|(is))\b|\bproof of (?:payment|purchase)\b/;

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

const LINKING = wordsOf(`a an the my me i this that it one for of from to in on at as with again
  please pls plz thanks thank you now asap pdf copy trip trips flight flights hotel stay room ticket
  booking travel expense expenses report claim reimbursement took booked made so can file s wl
  o os um uma meu minha meus minhas esse essa este esta desse dessa deste desta de do da dos das para
  pra pro em no na por favor pfv obrigado obrigada novo copia segunda via viagem viagens voo passagem
  hospedagem reserva pagamento reembolso prestacao contas que fiz eu mim`);

const ASKING =
  wordsOf(`hi hello hey ok okay also just kindly could would will may need needs want like
  d ll m am get have send resend give show share email download print generate make create issue
  provide find see where how is are there any all list looking possible able be we lost missing wayleave
  oi ola bom boa dia tarde noite preciso precisava quero queria gostaria pode poderia podia voce vc
  manda mande mandar envia envie enviar reenviar passa passar gerar gera gere emitir emite emita
  baixar ver cade onde como consigo consegue tem todos todas`);

const LATEST = wordsOf("last latest most recent ultima ultimo mais recente");

/** A refusal, a question about the rules, a promise, thanks, or another request beside it. */
const SOMETHING_ELSE =
  /\b(not|don t|dont|never|without|no (need|receipts?|invoices?)|nao|sem|thanks for|thank you for|obrigad[oa] pel[oa]|cancel|book|rebook|change|move|cancel[ae]r?|reserv(e|ar)|alter[ae]r?|mud[ae]r?|remarcar)\b|(?<!how |where )\b(do|will|would) (i|we) (need|have to)\b|\b(i|we) (ll|will) (send|email|share|get)\b|^(i|we) have (the|a|my)\b|\b(with|and) (a|an|the) (receipt|invoice)|\b(com|e) (o |um )?recibo/;

export function receiptRequestIn(text: string): ReceiptRequest | null {
  const said = text.length > MAX_CHARS ? "" : fold(text);
  const noun = RECEIPT.exec(said);
  if (!noun || SOMETHING_ELSE.test(said)) return null;
  const split = (part: string): string[] =>
    part.split(" ").filter((word) => word && !LINKING.has(word) && !RECEIPT.test(word));
  const before = split(said.slice(0, noun.index));
  // "May I" asks, and "my May receipt" names a month.
  const head = before.filter(
    (word) => !ASKING.has(word) || (word === "may" && !/may (i|we)/.test(said)),
  );
  const rest = [...head, ...split(said.slice(noun.index + noun[0].length))];
  const isPortuguese =
    /^(recibo|fatura|comprovante|nota)/.test(noun[0]) &&
    !/\b(i|my|the|need|send|please)\b/.test(said);
  return {
    about: rest.filter((word) => !LATEST.has(word)),
    isPlural: Boolean(noun[1] ?? noun[2]),
    wantsLatest: rest.some((word) => LATEST.has(word)),
    language: isPortuguese ? "pt-BR" : null,
    isPlain: head.every((word) => LATEST.has(word)),
  };
}

type Scene = {
  /** The sender's trips that have a receipt, newest first. */
  trips: PaidTrip[];
  /** The trip that they were last shown. */
  shownId: string | null;
  today: LocalDate;
};

/** The trip named; else the one last shown; else the only one. Null if this was no request after all. */
export function interpretReceipt(
  { about, isPlural, wantsLatest, isPlain }: ReceiptRequest,
  { trips, shownId, today }: Scene,
): Command | null {
  const ask = (among: PaidTrip[], isUnknown = false): Command => ({
    kind: "receipts",
    trips: among.slice(0, MOST_LISTED).map(({ id }) => id),
    moreCount: Math.max(0, among.length - MOST_LISTED),
    isUnknown,
  });
  const named = trips.filter((trip) => fits(trip, about));
  if (named.length === 0) return isPlain ? ask(trips, true) : null;

  let meant = named;
  if (wantsLatest) {
    // "My last trip" is the last one booked, or the last one taken.
    const taken = named.filter(({ startsOn }) => startsOn <= today);
    const [lastTaken] = taken.toSorted((a, b) => b.startsOn.localeCompare(a.startsOn));
    meant = named.filter((trip, at) => at === 0 || trip === lastTaken);
  } else if (about.length === 0 && !isPlural && shownId) {
    meant = named.filter(({ id }) => id === shownId);
  }
  const [trip, another] = meant;
  if (!trip || another) return ask(trip ? meant : named);
  return { kind: "receipt", tripId: trip.id, hasOthers: trips.length > 1 };
}

function fits(trip: PaidTrip, words: string[]): boolean {
  const { id, route, names, travellerName, startsOn, endsOn } = trip;
  const places = [...new Set(route.split("-"))]
    .flatMap((code) => [code, placeByCode(code)?.metro ?? code])
    .flatMap((code) => [code, cityName(code, "en"), cityName(code, "pt-BR")]);
  const known = wordsOf(fold([id, names, travellerName, ...places].join(" ")));
  const dates = [startsOn, endsOn].map((date) => date.split("-").map(Number));
  return words.every((word) => {
    const number = Number(/^(\d+)(st|nd|rd|th)?$/.exec(word)?.[1]);
    return (
      known.has(word) ||
      dates.some(
        ([year, month, day]) => monthNamed(word) === month || number === year || number === day,
      )
    );
  });
}
