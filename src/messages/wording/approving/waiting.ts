// What passes between a traveller and their approvers while a request waits.
import type { Detour } from "../../../trip/approval/approval.js";
import type { Notice } from "../../../trip/effects.js";
import type { Catalogue } from "../catalogue.js";

const en = {
  protection: {
    hold: "The fare is held until the deadline.",
    book: "It is bought already, and I undo it for free at the deadline unless it is approved.",
    wait: "The price is not held, so I check it again on approval.",
    after_the_fact: "It was booked elsewhere, so any approval is after the fact.",
  },
  detours: {
    away: (who: string) => `${who} is away.`,
    left: (who: string) => `${who} has left the company.`,
    unreachable: (who: string) => `I couldn't reach ${who}.`,
    own_trip: (who: string) => `${who} can't approve their own trip.`,
    silent: (who: string) => `${who} hasn't answered.`,
    admin: (who: string) => `An admin moved this on from ${who}.`,
    reorganised: (who: string) => `The directory has changed, so ${who} no longer approves this.`,
  } satisfies Record<Detour["why"], unknown>,
  movedByToken: (who: string) => `One of the company's systems moved this on from ${who}.`,
  isBack: (who: string) => `${who} is back, so the request has returned to them.`,
  onBehalfOf: (who: string, of: string) => `${who}, for ${of}`,
  ceiling: "Approval covers up to",
  upTo: (amount: string) => `Up to ${amount}.`,
  arrangedBy: "Arranged by",
  traveller: "Traveller",
  airportTimes: "Local times",

  nudge: "Nudge",
  nudged: "I've reminded them.",
  asks: (who: string) => `${who} has a question:`,
  replied: (who: string) => `${who} replied:`,
  typeReply: "Type your reply here, or use the button.",
  reply: "Reply",
  replyLabel: "Your reply",
  hasQuestion: (who: string) => `${who} has a question about your request.`,
  suggests: (who: string) => `${who} offers this instead.`,
  hasSuggestion: (who: string) => `${who} has offered you another option.`,
  offered: (option: string) => `Offered to the traveller instead: ${option}`,
  nothingToOffer: "This search has no other option to offer. You can decline with a comment.",
  accept: (total: string) => `Confirm this option, ${total} in all`,

  approveUpTo: "Approve up to…",
  approveUpToTitle: "Approve up to",
  amount: (currency: string) => `The most for this request, in ${currency}`,
  atLeast: (amount: string) =>
    `Give a plain amount of at least ${amount}. For less, offer another option or decline.`,
  ask: "Ask a question",
  question: "Your question",
  send: "Send",
  offer: "Offer another option",
  option: "Option",
  away: "I'm away",

  reminders: {
    reminder: (who: string, until: string) =>
      `Reminder: ${who}'s trip needs your answer by ${until}.`,
    nudge: (who: string, until: string) =>
      `${who} is still waiting for your answer, which is due by ${until}.`,
    reply: (who: string, _until: string) => `${who} has answered your question.`,
    restored: (who: string, until: string) =>
      `I was restored from a backup, so please answer ${who}'s request by ${until}, even if you have before.`,
    back: (who: string, until: string) =>
      `Welcome back. ${who}'s request is with you again, and is due by ${until}.`,
    ended: (who: string, _until: string) => `About ${who}'s trip:`,
  },
  seeCard: "The request is above.",
  notices: {
    booked: (who: string) => `For your information: ${who} has booked a trip`,
    changed: (who: string) => `For your information: ${who} has changed their trip`,
    changed_by_admin: (who: string) =>
      `For your information: a travel admin has changed ${who}'s trip`,
    emergency: (who: string) =>
      `Please review: ${who} was rebooked within the emergency limit after a disruption`,
    cancelled: (who: string) => `For your information: ${who} has cancelled their trip`,
  } satisfies Record<Notice, unknown>,
};

export const waitingWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    protection: {
      hold: "A tarifa está garantida até o prazo.",
      book: "Já está comprado, e desfaço sem custo no fim do prazo se não for aprovado.",
      wait: "O preço não está garantido, então confiro de novo na aprovação.",
      after_the_fact: "A reserva foi feita por fora, então qualquer aprovação é posterior ao fato.",
    },
    detours: {
      away: (who) => `${who} está ausente.`,
      left: (who) => `${who} saiu da empresa.`,
      unreachable: (who) => `Não consegui falar com ${who}.`,
      own_trip: (who) => `${who} não pode aprovar a própria viagem.`,
      silent: (who) => `${who} não respondeu.`,
      admin: (who) => `A administração tirou este pedido de ${who}.`,
      reorganised: (who) => `O diretório mudou, então ${who} não aprova mais este pedido.`,
    },
    movedByToken: (who) => `Um dos sistemas da empresa tirou este pedido de ${who}.`,
    isBack: (who) => `${who} está de volta, então o pedido voltou para essa pessoa.`,
    onBehalfOf: (who, of) => `${who}, por ${of}`,
    ceiling: "A aprovação cobre até",
    upTo: (amount) => `Até ${amount}.`,
    arrangedBy: "Organizada por",
    traveller: "Viajante",

    airportTimes: "Horários locais",

    nudge: "Lembrar",
    nudged: "Enviei um lembrete.",
    asks: (who) => `${who} tem uma pergunta:`,
    replied: (who) => `${who} respondeu:`,
    typeReply: "Digite sua resposta aqui ou use o botão.",
    reply: "Responder",
    replyLabel: "Sua resposta",
    hasQuestion: (who) => `${who} tem uma pergunta sobre o seu pedido.`,
    suggests: (who) => `${who} oferece esta opção no lugar.`,
    hasSuggestion: (who) => `${who} ofereceu outra opção.`,
    offered: (option) => `Oferecido no lugar: ${option}`,
    nothingToOffer:
      "Esta busca não tem outra opção a oferecer. Você pode recusar com um comentário.",
    accept: (total) => `Confirmar esta opção, ${total} no total`,

    approveUpTo: "Aprovar até…",
    approveUpToTitle: "Aprovar até",
    amount: (currency) => `Valor máximo para este pedido, em ${currency}`,
    atLeast: (amount) =>
      `Informe um valor de pelo menos ${amount}. Para menos, ofereça outra opção ou recuse.`,
    ask: "Fazer uma pergunta",
    question: "Sua pergunta",
    send: "Enviar",
    offer: "Oferecer outra opção",
    option: "Opção",
    away: "Estou ausente",

    reminders: {
      reminder: (who, until) =>
        `Lembrete: a viagem de ${who} precisa da sua resposta até ${until}.`,
      nudge: (who, until) => `${who} ainda aguarda sua resposta, com prazo até ${until}.`,
      reply: (who) => `${who} respondeu à sua pergunta.`,
      restored: (who, until) =>
        `Fui restaurado de um backup, então responda ao pedido de ${who} até ${until}, mesmo que já tenha respondido.`,
      back: (who, until) =>
        `Que bom que voltou. O pedido de ${who} está de novo com você, com prazo até ${until}.`,
      ended: (who) => `Sobre a viagem de ${who}:`,
    },
    seeCard: "O pedido está acima.",
    notices: {
      booked: (who) => `Para sua informação: ${who} reservou uma viagem`,
      changed: (who) => `Para sua informação: ${who} alterou a viagem`,
      changed_by_admin: (who) =>
        `Para sua informação: a administração de viagens alterou a viagem de ${who}`,
      emergency: (who) =>
        `Revise, por favor: ${who} teve a reserva refeita dentro do limite de emergência após um imprevisto`,
      cancelled: (who) => `Para sua informação: ${who} cancelou a viagem`,
    },
  },
};
