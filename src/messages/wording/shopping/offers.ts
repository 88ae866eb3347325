// Flights, rooms and the lists of them.
import type { Cabin } from "../../../travel/offers.js";
import { plural, type Catalogue } from "../catalogue.js";

function uncapitalised(phrase: string): string {
  return phrase.charAt(0).toLowerCase() + phrase.slice(1);
}

function named(preposition: string, airports: string[]): string {
  return airports.length > 0 ? `${preposition} ${airports.join(", ")}` : "";
}

const en = {
  cabins: {
    economy: "Economy",
    premium_economy: "Premium economy",
    business: "Business",
    first: "First class",
  } satisfies Record<Cabin, string>,
  unknownCabin: "Cabin not stated",
  nonstop: "nonstop",
  /** `airports` are those that the supplier names. With `staysAboard`, a flight lands on its way. */
  stops: (count: number, airports: string[], _staysAboard: boolean) =>
    plural(count, "stop", "stops") + named(airports.length < count ? ", via" : " in", airports),
  operatedBy: (airline: string) => `operated by ${airline}`,
  bags: (carryOn: number, checked: number) =>
    `${carryOn > 0 ? `${carryOn} carry-on` : "No carry-on"}, ${checked > 0 ? plural(checked, "checked bag", "checked bags") : "no checked bag"}`,
  unknownBags: "Bags not stated",
  refundable: "Refundable",
  freeUntil: (when: string, afterwards: string) =>
    `Free to cancel until ${when}, then ${uncapitalised(afterwards)}`,
  freeAtFirst: (afterwards: string) =>
    `Free to cancel just after booking. ${afterwards} after that`,
  refundFee: (fee: string) => `Refundable for a fee of ${fee}`,
  nonRefundable: "Non-refundable",
  feeOfAtLeast: (fee: string) => `Cancelling costs at least ${fee}`,
  unknownRefund: "Refund terms not stated",
  nights: (count: number) => plural(count, "night", "nights"),
  aNight: (amount: string) => `${amount} a night`,
  stars: (count: number) => plural(count, "star", "stars"),
  fromCentre: (km: string) => `${km} km from the centre`,
  breakfast: "Breakfast included",
  roomOnly: "Room only",
  dueAtHotel: (amount: string) => `Plus ${amount} to pay at the hotel`,
  dueAtHotelUnknown: "The hotel may charge fees of its own on top",

  showing: (first: number, last: number, of: number) =>
    of > last - first + 1 ? `${first}–${last} of ${of}` : `${of}`,
  orCoveredBy: {
    earlier_approval: " or your earlier approval",
    pre_approval: " or your approval",
    emergency: " or the emergency limit",
  },
  localTimes: "Times are local, and prices are totals.",
  noneWithin: "Nothing here is within policy, so these are the options that can be approved.",
  noneToApprove: "There is nothing more that an exception would allow.",
  oldPrices:
    "These prices are from earlier. I check again before buying, and ask if one has risen.",
  leftOut: (count: number, reasons: string[]) =>
    `Left out: ${reasons.join(", ")}${reasons.length > 1 ? `; ${count} in all` : ""}.`,
  byPolicy: (count: number, topic: string) => `${count} by policy (${topic})`,
  overBudget: (count: number) => `${count} over your budget`,
  unwanted: (count: number) => `${count} not what you asked for`,
  budgetIgnored: "Your budget is in another currency than these prices, so I have not applied it.",
  silent: (names: string) => `No answer from ${names}, so there may be other options.`,
  goesTo: (who: string) => `Goes to ${who}`,
  or: " or ",
  and: " and ",
  andThen: ", then ",
  yourManager: "your manager",
  managersManager: "your manager's manager",
  standIn: (name: string) => `someone in place of ${name}`,
  admins: "a travel admin",

  book: "Book",
  requestApproval: "Request approval",
  requestException: "Request an exception",
  withinPolicy: "Show options within policy",
  more: "More options",
  firstPage: "First options",
  only: (airport: string) => `Only ${airport}`,
  noHotel: "No hotel",
  otherFlight: "Other flights",
};

export const offerWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    cabins: {
      economy: "Econômica",
      premium_economy: "Econômica premium",
      business: "Executiva",
      first: "Primeira classe",
    },
    unknownCabin: "Cabine não informada",
    nonstop: "direto",
    stops: (count, airports, staysAboard) =>
      (staysAboard ? plural(count, "escala", "escalas") : plural(count, "conexão", "conexões")) +
      named(airports.length < count ? ", via" : " em", airports),
    operatedBy: (airline) => `operado por ${airline}`,
    bags: (carryOn, checked) =>
      `${carryOn > 0 ? plural(carryOn, "mala de mão", "malas de mão") : "Sem mala de mão"}, ${checked > 0 ? plural(checked, "despachada", "despachadas") : "sem despachada"}`,
    unknownBags: "Bagagem não informada",
    refundable: "Reembolsável",
    freeUntil: (when, afterwards) =>
      `Cancelamento grátis até ${when}; depois, ${uncapitalised(afterwards)}`,
    freeAtFirst: (afterwards) =>
      `Cancelamento grátis logo após a compra. ${afterwards} depois disso`,
    refundFee: (fee) => `Reembolsável com multa de ${fee}`,
    nonRefundable: "Não reembolsável",
    feeOfAtLeast: (fee) => `Cancelar custa pelo menos ${fee}`,
    unknownRefund: "Regras de reembolso não informadas",
    nights: (count) => plural(count, "noite", "noites"),
    aNight: (amount) => `${amount} por noite`,
    stars: (count) => plural(count, "estrela", "estrelas"),
    fromCentre: (km) => `a ${km} km do centro`,
    breakfast: "Café da manhã incluído",
    roomOnly: "Sem café da manhã",
    dueAtHotel: (amount) => `Mais ${amount} a pagar no hotel`,
    dueAtHotelUnknown: "O hotel pode cobrar taxas próprias à parte",

    showing: (first, last, of) => (of > last - first + 1 ? `${first}–${last} de ${of}` : `${of}`),
    orCoveredBy: {
      earlier_approval: " ou da sua aprovação anterior",
      pre_approval: " ou da sua aprovação",
      emergency: " ou do limite de emergência",
    },
    localTimes: "Os horários são locais e os preços são totais.",
    noneWithin:
      "Nada aqui está dentro da política, então estas são as opções que podem ser aprovadas.",
    noneToApprove: "Não há outras opções que uma exceção permitiria.",
    oldPrices:
      "Estes preços são de antes. Confiro de novo antes de comprar e pergunto se algum subiu.",
    leftOut: (count, reasons) =>
      `De fora: ${reasons.join(", ")}${reasons.length > 1 ? `; ${count} ao todo` : ""}.`,
    byPolicy: (count, topic) => `${count} pela política (${topic})`,
    overBudget: (count) => `${count} acima do seu orçamento`,
    unwanted: (count) => `${count} fora do que você pediu`,
    budgetIgnored: "Seu orçamento está em outra moeda, então não o apliquei a estes preços.",
    silent: (names) => `Sem resposta de ${names}, então pode haver outras opções.`,
    goesTo: (who) => `Vai para ${who}`,
    or: " ou ",
    and: " e ",
    andThen: ", depois ",
    yourManager: "sua gestão",
    managersManager: "a gestão acima da sua",
    standIn: (name) => `alguém no lugar de ${name}`,
    admins: "a administração de viagens",

    book: "Reservar",
    requestApproval: "Pedir aprovação",
    requestException: "Pedir uma exceção",
    withinPolicy: "Ver opções dentro da política",
    more: "Mais opções",
    firstPage: "Primeiras opções",
    only: (airport) => `Só ${airport}`,
    noHotel: "Sem hotel",
    otherFlight: "Outros voos",
  },
};
